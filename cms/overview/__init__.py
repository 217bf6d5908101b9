"""The deck at a glance: its figures, and the gallery of its faces."""
