"""The API under /api/v1/. The games are in `play.api`."""
