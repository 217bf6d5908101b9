import pytest

from decks.state import AnswerKey
from decks.translating.memory import suggest
from tests.builders import add_card, change_card, translate_card

QUESTION = "What is the capital of Peru?"


def offered(text, languages=("en", "da"), **options):
    return [(one.text, one.likeness) for one in suggest({"x": text}, *languages, **options)["x"]]


@pytest.fixture
def card(quiz_deck):
    card = add_card(quiz_deck, QUESTION, options=["Rome", "Iran"], correct_option=1)
    translate_card(card, "nb", prompt="Hva er hovedstaden i Peru?", options=["Roma", "Iran"])
    return translate_card(card, "da", prompt="Hvad er Perus hovedstad?", options=["Rom", "Iran"])


def test_exact_and_fuzzy_matches(card):
    assert offered(QUESTION) == [("Hvad er Perus hovedstad?", 100)]
    assert offered("ROME") == [("Rom", 99)]
    [(text, likeness)] = offered("What is the capital of Chile?")
    assert text == "Hvad er Perus hovedstad?"
    assert 70 <= likeness < 100
    assert offered("Iraq") == offered("Who painted the Mona Lisa?") == []
    assert offered(QUESTION, card_id=card.pk) == []


def test_any_two_languages_of_a_card_make_a_pair(card):
    assert offered("Rom", ("da", "en")) == [("Rome", 100)]
    assert offered("Rom", ("da", "nb")) == [("Roma", 100)]


def test_approved_and_common_translations_come_first_from_any_deck(card, ego_deck):
    for name, approve in (("Rooma", False), ("Roma", True), ("Roma", True)):
        other = add_card(ego_deck, options=["Rome", "Paris"])
        translate_card(other, "da", prompt="Hvor?", options=[name, "Paris"], approve=approve)
    assert [text for text, _likeness in offered("Rome")] == ["Roma", "Rom", "Rooma"]


def test_the_memory_follows_edits_and_deletions(card):
    assert offered("Rome") == [("Rom", 100)]
    words = {"prompt": "Hvad?", "options": ["Romby", "Iran"]}
    translate_card(card, "da", **words)
    assert offered("Rome") == [("Romby", 100)]
    translate_card(card, "da", **words, own_key=AnswerKey(1))
    assert offered("Rome") == []
    translate_card(card, "da", **words)
    change_card(card, options=["Oslo", "Iran"])
    assert offered("Oslo") == offered("Rome") == []
    translate_card(card, "da", prompt="Hvad?", options=["Oslo", "Iran"])
    assert offered("Oslo") == [("Oslo", 100)]
    card.deck.delete()
    assert offered("Oslo") == []
