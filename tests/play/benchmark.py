"""Times commands in a long game on a large deck: `pytest -s tests/play/benchmark.py`."""

import csv
from collections import defaultdict
from statistics import median
from time import perf_counter

import pytest
from django.core.management import call_command

CARDS = 12_918
TURNS = 500
SAMPLE = 50


def play_turn(game, milliseconds):
    def timed(kind, **fields):
        started = perf_counter()
        game.do(kind, **fields)
        milliseconds[kind].append(1000 * (perf_counter() - started))

    timed("spin")
    for seat in game.view["awaited"]:
        timed("bet", seat=seat, stake=1, believes=True)
    timed("draw")
    timed("judge", correct=False)
    timed("undo")
    timed("judge", correct=True)


@pytest.mark.django_db(transaction=True)
def test_a_long_game(new_game, tmp_path):
    path = tmp_path / "cards.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = ((f"What is {number} plus 1?", number + 1) for number in range(CARDS))
        csv.writer(file).writerows([("prompt", "answer"), *rows])
    options = ["--deck=big", "--game=hjernevrider", "--language=en", "--approve"]
    call_command("import_cards", str(path), *options)
    setup = {"deck": "big", "players": list("ABCD"), "house_rules": {"bank_cells": 1000}}
    young, old = new_game(**setup), new_game(**setup)
    for _ in range(TURNS):
        play_turn(old, defaultdict(list))
    early, late = defaultdict(list), defaultdict(list)
    # In alternation, so that other load on the machine weighs on both alike.
    for _ in range(SAMPLE):
        play_turn(young, early)
        play_turn(old, late)
    assert old.view["round"] == TURNS + SAMPLE + 1
    for kind in early:
        print(f"{kind}: {median(early[kind]):.1f} ms early, {median(late[kind]):.1f} ms late")
