"""The form in which a card is written, with its live preview."""
