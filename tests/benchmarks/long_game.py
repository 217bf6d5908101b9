"""Late commands in a 500-turn game against early ones: `python -m tests.benchmarks.long_game`."""

from collections import defaultdict
from itertools import count
from statistics import median
from time import perf_counter

from tests.benchmarks import site

TURNS = 500
SAMPLE = 50


class Table:
    def __init__(self, client, event):
        self.client, self.nonces = client, count()
        setup = {"deck": "large", "players": list("ABCD"), "house_rules": {"bank_cells": 1000}}
        self.id = self.post("/api/v1/games/", setup | {"event": event})["id"]
        self.milliseconds = defaultdict(list)

    def post(self, url, body):
        response = self.client.post(url, body, content_type="application/json")
        assert response.status_code in (200, 201), response.content
        return response.json()

    def do(self, kind, **fields):
        started = perf_counter()
        body = {"type": kind, "nonce": next(self.nonces), **fields}
        self.post(f"/api/v1/games/{self.id}/commands/", body)
        self.milliseconds[kind].append(1000 * (perf_counter() - started))

    def play_turn(self):
        self.do("spin")
        for seat in range(4):
            self.do("bet", seat=seat, stake=1, believes=True)
        self.do("draw")
        self.do("judge", correct=False)
        self.do("undo")
        self.do("judge", correct=True)


def main():
    with site.temporary_site() as folder:
        site.import_quiz(site.generate_quiz(folder / "cards.csv"), "large", "--approve")
        client = site.owner_client()
        young, old = Table(client, "Early"), Table(client, "Late")
        for _ in range(TURNS):
            old.play_turn()
        # In alternation, so that other load on the machine weighs on both alike.
        for _ in range(SAMPLE):
            young.play_turn()
            old.play_turn()
        print(site.describe_machine())
        print(f"Median ms{f'turns 1-{SAMPLE}':>16}{f'turns {TURNS + 1}-{TURNS + SAMPLE}':>16}")
        for kind, early in young.milliseconds.items():
            late = old.milliseconds[kind][-len(early) :]
            print(f"{kind:<9}{median(early):>16.1f}{median(late):>16.1f}")
        site.measure("The whole ledger", lambda: client.get(f"/play/{old.id}/ledger/"), runs=3)


if __name__ == "__main__":
    main()
