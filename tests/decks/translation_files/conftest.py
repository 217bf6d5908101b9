import pytest

from tests.builders import add_card, translate_card
from tests.decks.translation_files.tools import FORMATS


@pytest.fixture(params=FORMATS)
def kind(request):
    return request.param


@pytest.fixture
def card(quiz_deck):
    options = ["Red", "Green", "Blue"]
    return add_card(quiz_deck, "Which is grass?", code="7", options=options, correct_option=2)


@pytest.fixture
def translated(card):
    return translate_card(card, "da", prompt="Hvad er græs?", options=["Rød", "Grøn", "Blå"])
