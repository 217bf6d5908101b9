"""What the checks find in a deck: worked out, stored for the lists, dismissed and fixed."""

from decks.findings.rechecking import recheck_deck
from decks.findings.reports import Report, card_findings, deck_findings

__all__ = ["Report", "card_findings", "deck_findings", "recheck_deck"]
