"""Thin models. Cards are changed through `decks.editing` and nothing else."""

from decks.models.card import Card, CardText, Revision
from decks.models.deck import Deck, Section

__all__ = ["Card", "CardText", "Deck", "Revision", "Section"]
