import io
import os

import pytest
from django.core.management import CommandError, call_command

from tests.builders import add_card, make_deck, translate_card


@pytest.fixture
def output(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out" / "cards.pdf"


@pytest.fixture
def said():
    return io.StringIO()


@pytest.fixture
def print_quiz(quiz_deck, output, said):
    def run(*options, deck="quiz", to=output):
        arguments = deck, "--preset", "press", "--output", str(to), *options
        call_command("print_deck", *arguments, stdout=said, stderr=said)

    return run


@pytest.fixture
def shrunken_deck(quiz_deck):
    """Card 2 was approved while the cards were larger."""
    add_card(quiz_deck, "Short?", code="1", answer="Yes")
    add_card(quiz_deck, "word " * 100, code="2", answer="No")
    quiz_deck.card_size, quiz_deck.custom_width, quiz_deck.custom_height = "custom", 45, 50
    quiz_deck.save()


def test_approved_cards_are_printed_in_natural_order(
    quiz_deck, print_quiz, output, page_texts, said
):
    for code in ("10", "2", "1"):
        add_card(quiz_deck, f"Question {code}?", code=code, answer="Yes")
    print_quiz()
    assert [page.split("?")[0].split()[-1] for page in page_texts(output)[::2]] == ["1", "2", "10"]
    assert said.getvalue() == f"Wrote {output}: 3 cards on 6 pages.\n"
    assert list(output.parent.iterdir()) == [output]


def test_cards_that_are_left_out_are_named(quiz_deck, print_quiz, said):
    add_card(quiz_deck, code="1", answer="Yes")
    add_card(quiz_deck, "Unreviewed?", code="2", answer="Yes", approve=False)
    add_card(quiz_deck, "東?", code="3", answer="Yes", approve=False)
    print_quiz()
    assert said.getvalue().splitlines()[:3] == [
        "2 cards are left out because they are not approved in English: 2, 3",
        "1 of the cards that are left out cannot be printed as it stands:",
        "  3: Question or task: the card’s fonts have no glyph for 東 (U+6771).",
    ]


def test_a_translation_is_printed_with_its_own_labels(db, print_quiz, output, page_texts, said):
    deck = make_deck("two", "hjernevrider", ["Mixed"], target_languages=["nb"])
    translate_card(add_card(deck, answer="Yes"), "nb", prompt="Hvilken?", answer="Ja")
    add_card(deck, "Untranslated?", code="9", answer="Yes")
    print_quiz("--language", "no", deck="two")
    assert "Svar Ja" in page_texts(output)[1]
    assert "not approved in Norwegian Bokmål: 9" in said.getvalue()


def test_a_language_without_labels_is_mentioned(db, print_quiz, said):
    add_card(make_deck("sami", "hjernevrider", ["Mixed"], language="se"), answer="Juo")
    print_quiz(deck="sami")
    assert "no labels in Northern Sami" in said.getvalue()


def test_a_draft_adds_unapproved_cards_and_says_so(quiz_deck, print_quiz, output, page_texts):
    add_card(quiz_deck, "Unreviewed?", answer="Yes", approve=False)
    with pytest.raises(CommandError, match="No card is approved"):
        print_quiz()
    print_quiz("--draft")
    assert "DRAFT" in page_texts(output)[0]


@pytest.mark.usefixtures("shrunken_deck")
def test_an_error_names_the_card_and_leaves_the_old_file(print_quiz, output, said):
    output.write_bytes(b"old")
    with pytest.raises(CommandError, match=r"No file was made.*--skip-errors"):
        print_quiz()
    assert "  2: Question or task: the text does not fit" in said.getvalue()
    assert [path.read_bytes() for path in output.parent.iterdir()] == [b"old"]


@pytest.mark.usefixtures("shrunken_deck")
def test_skip_errors_prints_the_rest(print_quiz, output, page_texts, said):
    print_quiz("--skip-errors")
    assert len(page_texts(output)) == 2
    assert "1 card cannot be printed:\n  2: " in said.getvalue()


def test_mistakes_are_explained(quiz_deck, print_quiz, output):
    with pytest.raises(CommandError, match="no cards to print"):
        print_quiz()
    with pytest.raises(CommandError, match="is a folder"):
        print_quiz(to=output.parent)
    with pytest.raises(CommandError, match="There is no folder"):
        print_quiz(to=output / "deeper.pdf")
    with pytest.raises(CommandError, match="not in da"):
        print_quiz("--language", "da")
    assert not list(output.parent.iterdir())


@pytest.mark.skipif(os.name == "nt", reason="Windows lets few users make links")
def test_a_link_is_written_through(quiz_deck, print_quiz, output):
    add_card(quiz_deck, answer="Yes")
    link = output.with_name("link.pdf")
    link.symlink_to(output)
    print_quiz(to=link)
    assert link.is_symlink()
    assert output.read_bytes().startswith(b"%PDF-1.6")
