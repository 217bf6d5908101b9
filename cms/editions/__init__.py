"""Releasing editions, and comparing them."""
