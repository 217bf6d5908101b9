import pytest
from django.urls import reverse

from decks.editions import release
from decks.models import Deck
from play.models import Game
from tests.builders import add_card, change_card


@pytest.fixture
def edition(ego_deck, ego_cards):
    """Since its release, every card has become a draft with other words."""
    released = release(ego_deck, "en", "Première")
    for card in ego_cards.values():
        change_card(card, prompt="Rewritten?")
    Deck.objects.update(name="Renamed")
    return released


def test_a_game_draws_the_editions_cards_and_no_others(new_game, ego_deck, edition):
    add_card(ego_deck, "Newer?", code="O1", section="O", options=["Yes", "No"])
    game = new_game(deck="ego", edition="PREMIÈRE")
    assert (game.view["edition"], game.view["deck_name"]) == ("Première", "Ego")
    assert game.refused("draw", card="O1")[0] == 409
    assert game.do("draw", card="g2")["card"]["prompt"] == "Which G2?"
    game.do("undo")
    assert game.do("draw", box="E")["card"]["prompt"].startswith("Which E")


def test_cards_for_teams_are_drawn_only_by_teams(api, quiz_deck):
    add_card(quiz_deck, answer="X", teams_only=True)
    release(quiz_deck, "en", "1")
    body = {"deck": "quiz", "edition": "1", "players": ["Ann", "Bo"]}
    assert api.post("/api/v1/games/", body).status_code == 400
    assert api.post("/api/v1/games/", body | {"teams": True}).status_code == 201


def test_an_unknown_edition_is_refused_with_those_there_are(api, edition):
    body = {"deck": "ego", "edition": "Second", "players": ["Ann", "Bo"]}
    assert "Première (en)" in api.post("/api/v1/games/", body).json()["fields"]["edition"][0]


def test_the_set_up_page_offers_an_edition_and_a_rematch_keeps_it(owner_client, edition):
    assert 'value="Première"' in owner_client.get(reverse("play:new")).text
    data = {"deck": "ego", "edition": "Première", "player_1": "Ann", "player_2": "Bo"}
    assert owner_client.post(reverse("play:new"), data, follow=True).status_code == 200
    game = Game.objects.get(edition=edition)
    rematch = owner_client.get(reverse("play:rematch", args=[game.pk]))
    assert rematch.context["form"]["edition"].value() == "Première"
