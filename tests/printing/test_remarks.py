"""A print never falls back to another language without saying so."""

from django.core.management import call_command

from printing.exports.ordering import order_export
from tests.builders import add_card, translate_card
from tests.printing.test_exports import work


def printed(capsys, tmp_path, *options):
    call_command("print_deck", "quiz", "--output", tmp_path / "out.pdf", *options)
    return capsys.readouterr().out


def test_untranslated_names_and_an_english_kit_are_named(quiz_deck, capsys, tmp_path):
    translate_card(add_card(quiz_deck, answer="Yes"), "de", prompt="Welche?", answer="Ja")
    assert "Quiz, Geography, Science" in printed(
        capsys, tmp_path, "--preset=press", "--language=de"
    )
    assert "in English" in printed(capsys, tmp_path, "--preset=kit", "--language=de")
    assert "not translated" not in printed(capsys, tmp_path, "--preset=press")


def test_the_exports_page_names_them_too(quiz_deck, owner_client):
    translate_card(add_card(quiz_deck, answer="Yes"), "de", prompt="Welche?", answer="Ja")
    quiz_deck.refresh_from_db()
    export = order_export(quiz_deck, "home-a4", language="de")
    work(export)
    assert "Quiz, Geography, Science" in owner_client.get(export.get_absolute_url()).text
