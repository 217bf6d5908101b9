"""Turns a table into edits of cards, and stores them."""
