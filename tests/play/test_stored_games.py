"""Games as the first release stored them. They must replay for ever, so only add to the file."""

import json
from functools import reduce
from pathlib import Path
from typing import get_args

import pytest

from decks.codec import decode
from play.engines import events, rules
from play.engines.state import Setup, State
from play.log.codec import decode_event, event_name

GAMES = json.loads(Path(__file__).with_name("stored_games.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("stored", GAMES, ids=lambda stored: stored["setup"]["game"])
def test_a_stored_log_replays_to_its_stored_state(stored):
    log = (decode_event(name, data) for name, data in stored["events"])
    state = reduce(rules.apply, log, rules.start(decode(Setup, stored["setup"])))
    assert state == decode(State, stored["state"])
    assert [[seat.name, seat.chips + seat.tank] for seat in state.seats] == stored["scores"]


def test_every_kind_of_event_is_in_a_stored_game():
    stored = {name for game in GAMES for name, _ in game["events"]}
    assert stored == set(map(event_name, get_args(events.Event)))
