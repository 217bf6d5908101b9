"""The decks that a new site starts with. They are model-written."""

from decks.starter.loading import load_starter_decks

__all__ = ["load_starter_decks"]
