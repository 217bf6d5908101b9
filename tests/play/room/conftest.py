import pytest
from django.core.cache import cache
from django.test import Client

from play.models import Game
from play.room.seating import room_of
from tests.server import command


class Player:
    """A phone that has scanned the QR code and taken a seat."""

    def __init__(self, referee, seat):
        self.browser = Client()
        self.room = room_of(Game.objects.get(pk=referee.view["id"]))
        self.page = self.browser.post(self.room.get_absolute_url(), {"seat": seat}).url
        self.live = self.page.replace("/phone/", "/live/phone/")

    @property
    def view(self):
        return self.browser.get(self.live).json()["view"]

    def command(self, kind, **fields):
        return command(kind, **{"step": self.view["step"], **fields})

    def post(self, body):
        return self.browser.post(f"{self.page}commands/", body, "application/json")

    def do(self, kind, **fields):
        response = self.post(self.command(kind, **fields))
        assert response.status_code == 200, response.json()
        return response.json()["view"]


@pytest.fixture(autouse=True)
def fresh_limits(monkeypatch):
    """No count is left from another test, and no test runs into the next minute."""
    cache.clear()
    monkeypatch.setattr("play.room.limits.now", lambda: 0)


@pytest.fixture
def ego(new_game, ego_cards):
    game = new_game(deck="ego", players=["Ann", "Bo", "Cy"], seed="the-seed")
    game.do("draw")
    return game
