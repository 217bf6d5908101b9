"""The only ways to start or change a game."""

from dataclasses import dataclass

from django.db import transaction
from django.shortcuts import get_object_or_404

from decks.codec import encode
from decks.editions import FrozenDeck
from decks.models import Deck, Edition
from play.engines import dealing, rules
from play.engines.refusals import Refusal, RefusedError
from play.engines.state import Phase, Setup
from play.log import history
from play.log.codec import event_name
from play.log.stock import stock_of
from play.models import Event, Game, new_token


@dataclass(frozen=True, slots=True)
class Undo:
    pass


Command = dealing.Move | Undo


def start_game(
    deck: Deck,
    language: str,
    setup: Setup,
    *,
    edition: Edition | None = None,
    seed: str | None = None,
    pass_device: bool = False,
    referee_id: int | None = None,
) -> Game:
    state = rules.start(setup)
    game = Game(
        deck=deck,
        deck_name=FrozenDeck(edition).look.design.deck_name if edition else deck.name_in(language),
        edition=edition,
        language=language,
        setup=encode(setup),
        seed=new_token() if seed is None else seed,
        pass_device=pass_device,
        referee_id=referee_id,
        state=encode(state),
    )
    if not stock_of(game, teams=setup.teams).sections():
        raise RefusedError(Refusal.NO_CARDS)
    game.save()
    return game


@transaction.atomic
def run_command(game_id: int, command: Command, nonce: str, version: int | None = None) -> Game:
    """Append a command to the log. Raises RefusedError, and then nothing has changed."""
    game = _lock(game_id)
    if game.events.filter(nonce=nonce).exists():
        return game
    if version is not None and version != game.version:
        raise RefusedError(Refusal.STALE_VERSION)
    entry = Event(game=game, nonce=nonce)
    if isinstance(command, Undo):
        if not game.depth:
            raise RefusedError(Refusal.NOTHING_TO_UNDO)
        game.depth -= 1
        state = history.state_at(game, game.depth)
        entry.type = Event.UNDO
    else:
        state = history.current_state(game)
        stock = stock_of(game, teams=state.teams)
        event = dealing.resolve(state, command, stock, game.seed)
        state = rules.apply(state, event)
        game.depth += 1
        entry.type, entry.data = event_name(type(event)), encode(event)
    game.version += 1
    game.state, game.finished = encode(state), state.phase is Phase.OVER
    entry.version, entry.depth = game.version, game.depth
    if entry.type != Event.UNDO and not game.depth % history.CHECKPOINT_EVERY:
        entry.checkpoint = game.state
    entry.save()
    game.save(update_fields=("version", "depth", "state", "finished", "updated_at"))
    return game


@transaction.atomic
def set_pass_device(game_id: int, pass_device: bool) -> Game:
    """Change how choices are entered, unless that would uncover some that were made in secret."""
    game = _lock(game_id)
    current = history.current_state(game).round
    if game.pass_device and not pass_device and (current.wagers or current.answer):
        raise RefusedError(Refusal.SECRETS_IN_PLAY)
    game.pass_device = pass_device
    game.save(update_fields=("pass_device", "updated_at"))
    return game


def _lock(game_id: int) -> Game:
    # SQLite has no row locks; there the transaction itself is IMMEDIATE.
    return get_object_or_404(Game.objects.select_for_update(), pk=game_id)
