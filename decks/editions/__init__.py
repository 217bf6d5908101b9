"""Editions: named, immutable copies of one language's approved cards, with their design."""

from decks.editions.comparing import Comparison, Fate, compare
from decks.editions.reading import FrozenDeck, find_edition, find_source
from decks.editions.releasing import ReleaseBlocked, lacking_sentence, release, released_sentence

__all__ = [
    "Comparison",
    "Fate",
    "FrozenDeck",
    "ReleaseBlocked",
    "compare",
    "find_edition",
    "find_source",
    "lacking_sentence",
    "release",
    "released_sentence",
]
