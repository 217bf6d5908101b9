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
from play.models.room import Phone, Room, seated_phones

__all__ = [
    "MAX_EVENT_NAME_LENGTH",
    "MAX_NAME_LENGTH",
    "MAX_NONCE_LENGTH",
    "MAX_SEED_LENGTH",
    "Evening",
    "Event",
    "Game",
    "Mark",
    "Phone",
    "Room",
    "new_token",
    "seated_phones",
]
