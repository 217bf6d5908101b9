"""Decks, and their boxes or categories."""
