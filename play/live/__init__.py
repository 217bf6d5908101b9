"""Tells open pages that their game has changed: by server-sent events, or when they ask."""
