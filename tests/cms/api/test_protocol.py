import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from decks.editions import release
from printing.exports.ordering import order_export
from tests.builders import add_card, change_card, make_deck, translate_card
from tests.cms.api.calls import CARD, CARDS, DECK, ok, refused

HUGE = "9" * 30


def test_the_schema_is_valid_and_lists_the_errors(client, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    paths = ok(client.get("/api/v1/schema/"))["paths"]
    replies = paths["/api/v1/decks/{slug}/cards/{code}/"]["put"]["responses"]
    assert {"200", "400", "401", "403", "404", "409", "412"} <= replies.keys()


@pytest.mark.parametrize(
    ("method", "url", "status"),
    [
        ("get", "/api", 404),
        ("get", "/api/v2/decks/", 404),
        ("post", "/api/v1/nothing/", 404),
        ("post", CARDS.removesuffix("/"), 308),
        ("put", CARDS, 405),
        ("options", CARDS, 405),
        ("post", "/api/v1/docs/", 405),
        ("get", "/api/v1/schema/", 406),
        ("get", f"{CARDS}%00/", 400),
        ("get", f"{CARDS}?q=%00", 400),
        ("get", f"{CARDS}%ED%A0%80/", 404),
        ("get", f"{CARDS}~{'z' * 50}/", 404),
        ("get", f"{CARDS}?page={HUGE}", 404),
        ("get", f"{CARDS}?page_size={HUGE}", 400),
        ("get", f"{CARDS}?{'a=1&' * 2000}", 400),
        ("get", f"{DECK}editions/{HUGE}/", 404),
        ("get", f"{DECK}findings/{HUGE}_en_0/", 404),
        ("get", f"/api/v1/exports/{HUGE}/", 404),
    ],
    ids=lambda value: str(value)[:50],
)
def test_a_bad_address_gets_an_error_in_json(api, quiz, method, url, status):
    refused(getattr(api, method)(url, headers={"Accept": "text/html"}), status)


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b"null",
        b"\xff\xfe",
        b"[" * 100_000,
        b'{"tags": ' + b"[" * 100 + b"]" * 100 + b"}",
        b'{"notes": "\\u0000"}',
        b'{"kind": "\\ud800"}',
        b'{"\\ud800": 1}',
        b'{"translations": {"\\ud800": {}}}',
        b'{"version": NaN}',
        b'{"version": 1e999}',
        b'{"correct_option": ' + b"9" * 5000 + b"}",
        b'{"notes": "' + b"x" * 3_000_000 + b'"}',
    ],
    ids=lambda body: repr(body[:24]),
)
@pytest.mark.parametrize("url", [CARDS, "/api/v1/games/"])
def test_a_bad_body_gets_an_error_in_json(api, quiz, url, body):
    refused(api.post(url, body, content_type="application/json"), 400)


def test_a_form_is_not_taken_for_json(api, quiz):
    refused(api.patch(CARD, {"notes": "x"}, format="multipart"), 415)


def test_a_fault_of_our_own_is_json_too(api, quiz, monkeypatch):
    monkeypatch.delattr("cms.api.cards.views.CardFilter")
    api.raise_request_exception = False
    refused(api.get(CARDS), 500, "internal_server_error")


def test_a_login_cookie_reads_but_needs_the_csrf_token_to_write(owner, quiz):
    client = APIClient(enforce_csrf_checks=True)
    refused(client.get(CARD), 401)
    client.force_login(owner)
    ok(client.get(CARD))
    refused(client.delete(CARD), 403)


def test_longer_lists_take_no_more_queries(api, owner, quiz):
    def grow(number):
        make_deck(f"deck-{number}", "ego", ["E"])
        api.post(f"{DECK}categories/", {"name": f"Category {number}"})
        card = add_card(quiz, f"Which  number {number}?", answer="This")
        translate_card(card, "da", prompt="Hvilket  tal?", answer="Dette", approve=False)
        change_card(quiz.cards.get(code="HV-001"), notes=str(number), author=owner)
        order_export(quiz, "press", edition=release(quiz, "en", str(number)))
        parts = ("categories", "cards", "findings", "editions", "cards/HV-001/history")
        urls = ["/api/v1/decks/", "/api/v1/exports/", *(f"{DECK}{part}/" for part in parts)]
        counts = []
        for url in [*urls, f"{DECK}editions/{quiz.editions.first().pk}/cards/"]:
            with CaptureQueriesContext(connection) as queries:
                assert ok(api.get(url))["results"]
            counts.append(len(queries))
        return counts

    assert grow(1) == grow(2) == grow(3)
