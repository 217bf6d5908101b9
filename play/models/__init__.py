from play.models.evening import MAX_EVENT_NAME_LENGTH, Evening
from play.models.game import (
    MAX_NAME_LENGTH,
    MAX_NONCE_LENGTH,
    MAX_SEED_LENGTH,
    Event,
    Game,
    new_token,
)
from play.models.mark import Mark

__all__ = [
    "MAX_EVENT_NAME_LENGTH",
    "MAX_NAME_LENGTH",
    "MAX_NONCE_LENGTH",
    "MAX_SEED_LENGTH",
    "Evening",
    "Event",
    "Game",
    "Mark",
    "new_token",
]
