"""The review queue, comments on cards, and a card's history."""
