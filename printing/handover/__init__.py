"""Handing a finished export to a print shop, and the shop's side of it."""
