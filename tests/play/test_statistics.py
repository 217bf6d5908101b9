"""What goes back to the editors, and what a deleted game leaves."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from rest_framework.test import APIClient

from decks.models import Card
from play.models import Game, Mark
from play.statistics.records import Record, card_record, deck_record
from tests.builders import add_card, make_user
from tests.play.conftest import Referee


def judge(game, code, correct, disputed=False):
    game.bet_round(category="geography")
    game.do("draw", card=code)
    for _ in range(2 * disputed):
        game.do("call_vote")
    game.do("judge", correct=correct)


def mark(deck, code, **counts):
    kinds = (kind for kind, count in counts.items() for _ in range(count))
    Mark.objects.bulk_create(Mark(deck=deck, code=code, kind=kind, depth=0) for kind in kinds)


def tables_holding(text):
    with connection.cursor() as cursor:

        def rows(table):
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            return repr(cursor.fetchall())

        return {table for table in connection.introspection.table_names() if text in rows(table)}


def test_a_card_counts_its_verdicts_but_not_undone_ones(new_game, quiz_cards, owner_client):
    game, card = new_game(deck="quiz"), quiz_cards["choice"]
    judge(game, "choice", True, disputed=True)
    judge(game, "choice", True)
    game.do("undo")
    game.do("judge", correct=False)
    judge(game, "choice", True)
    game.do("undo")
    game.do("skip", card="match")
    game.do("judge", scores=[{"seat": seat, "right": 1} for seat in (0, 1)])
    assert card_record(card) == Record(2, judged=2, right=1, refused=0, skipped=1, disputed=1)
    assert card_record(quiz_cards["match"]) == Record(1, 0, 0, 0, 0, 0)
    assert "1 of 2" in owner_client.get(reverse("admin:decks_card_change", args=[card.pk])).text


def test_ego_statistics_hold_no_name_and_no_answer(new_game, ego_cards, owner_client):
    game, card = new_game(deck="ego", players=["Annabella", "Bo"]), ego_cards["E1"]
    game.do("draw", card="E1")
    game.do("answer", option=3)
    game.do("guess", seat=1, option=2, stake=1)
    game.do("reveal")
    game.do("draw", card="E1")
    game.do("refuse")
    game.do("refuse")
    assert card_record(card) == Record(1, judged=0, right=0, refused=1, skipped=0, disputed=0)
    assert {field.name for field in Mark._meta.fields} == {
        "id",
        "game",
        "depth",
        "deck",
        "code",
        "kind",
    }
    for url in (
        reverse("admin:decks_card_change", args=[card.pk]),
        reverse("overview:deck", args=["ego"]),
    ):
        page = owner_client.get(url).text
        assert 'id="in-play"' in page
        assert "Annabella" not in page


def test_the_deck_lists_outliers_that_have_been_played_enough(quiz_deck, owner_client):
    records = {
        "easy": {"right": 9, "wrong": 1},
        "fair": {"right": 8, "wrong": 2, "disputed": 2},
        "new": {"right": 4, "drawn": 9},
        "hard": {"right": 1, "wrong": 4},
        "harder": {"wrong": 5, "disputed": 2},
        "dull": {"played": 3, "skipped": 2},
        "archived": {"right": 20},
    }
    for code, counts in records.items():
        add_card(quiz_deck, f"The {code} card", code=code, answer="This")
        mark(quiz_deck, code, **counts)
    Card.objects.filter(code="archived").update(archived=True)
    listed = {
        name: [outlier.text.card.code for outlier in concern.cards]
        for name, concern in deck_record(quiz_deck).concerns.items()
    }
    assert listed == {
        "easy": ["easy"],
        "hard": ["harder", "hard"],
        "disputed": ["harder"],
        "avoided": ["dull"],
    }
    page = owner_client.get(reverse("overview:deck", args=["quiz"])).text
    assert "The easy card" in page
    assert "9 of 10" in page


def test_the_pages_make_no_more_queries_for_more_plays(quiz_deck, new_game, owner_client):
    def queries(codes):
        for code in codes:
            card = add_card(quiz_deck, f"Card {code}", code=code, answer=code)
            mark(quiz_deck, code, right=5, disputed=3)
            game = new_game(deck="quiz", event="Friday")
        evening = Game.objects.get(pk=game.view["id"]).evening
        with CaptureQueriesContext(connection) as captured:
            deck_record(quiz_deck)
            card_record(card)
            for url in ("/play/", evening.get_absolute_url()):
                assert owner_client.get(url).status_code == 200
        return len(captured)

    assert queries("a") == queries("bcdefghijklm")
    assert deck_record(quiz_deck).concerns["easy"].more == 3


def test_a_referee_flags_a_drawn_card_and_gains_nothing_else(ego_cards):
    user, api, site = make_user("Rita", "referee"), APIClient(), Client()
    api.force_authenticate(user)
    game, card = Referee(api, deck="ego"), ego_cards["E1"]
    game.do("draw", card="E1")
    game.do("refuse")

    def flag(**body):
        status = api.post(f"{game.url}flag/", {"card": "E1", **body}).status_code
        return status, [comment.text for comment in card.comments.all()]

    assert flag() == flag() == (200, ["Flagged during a game."])
    noted = ["Flagged during a game: Dull"]
    assert flag(note="Dull") == flag(note="Dull") == (200, noted)
    for bad in ({"card": "E2"}, {"card": "?"}, {"note": "\x07"}, {"note": "x" * 1001}):
        assert flag(**bad) == (400, noted)
    assert (card.comments.get().author_name, card.comments.get().language) == ("Rita", "en")
    site.force_login(user)
    assert site.post(reverse("review:comment", args=[card.pk])).status_code == 403


@pytest.mark.parametrize("through", ["api", "page"])
def test_deleting_a_game_leaves_no_name_or_answer_in_any_table(
    new_game, quiz_cards, owner_client, through
):
    game = new_game(deck="quiz", teams=True, players=["Zelda", "Bo"], event="Zorro’s party")
    game.do("join", name="Zeno")
    game.do("rename", seat=1, name="Zita")
    game.do("adjust", seat=0, amount=1, reason="Zealous")
    game.bet_round(category="science")
    game.do("draw")
    game.do("proof", seat=0, text="Zebra")
    game.api.post(f"{game.url}flag/", {"card": "mime"})
    game.do("judge", correct=True)
    words = ("Zelda", "Zorro", "Zeno", "Zita", "Zealous", "Zebra")
    assert all(map(tables_holding, words))
    if through == "api":
        game.api.delete(game.url)
    else:
        owner_client.post(f"{game.view['table_url']}delete/")
    assert not set().union(*map(tables_holding, words))
    assert card_record(quiz_cards["mime"]).right == 1
