"""The big screen's view, for anyone in the room."""

from play.log.history import current_state
from play.models import Game
from play.roles.pieces import View
from play.roles.public import public_view


def screen_view(game: Game) -> View:
    return public_view(game, current_state(game))
