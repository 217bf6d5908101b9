"""The page on which a deck gets its own colours, pictures and fonts."""
