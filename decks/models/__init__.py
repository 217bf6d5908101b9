"""Thin models. Cards are changed through `decks.editing` and nothing else."""

from decks.models.card import Card, CardText, Revision
from decks.models.deck import Deck, Section
from decks.models.finding import OpenFinding

__all__ = [
    "Card",
    "CardText",
    "Deck",
    "OpenFinding",
    "Revision",
    "Section",
]
