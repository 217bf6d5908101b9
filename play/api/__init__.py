"""The `games/` API."""
