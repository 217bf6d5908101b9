"""The editors' part of the Django admin."""

from cms.admin import cards, decks

__all__ = ["cards", "decks"]
