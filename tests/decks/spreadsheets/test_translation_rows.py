import pytest

from decks.models import Deck

HEADER = "code,language,category,prompt,1,2,3,answer,all_vs_all,adapted,excluded\n"
ENGLISH = "1,en,Animals,Who barks?,Cat,Dog,Cow,Dog,,,\n"
DANISH = "1,da,Dyr,Hvem gør?,Kat,Hund,Ko,Hund,,,\n"
OTHER = "2,en,Food,What is red?,,,,Jam,,,\n"


@pytest.fixture
def translated(run_import):
    assert run_import(HEADER + DANISH + ENGLISH + OTHER, "--approve")["approved"] == 3


def test_categories_get_their_translated_names(translated, exported):
    assert exported("category", "correct_option", language="da") == [("Dyr", "2")]
    assert exported("category", language=None) == [("Animals",), ("Food",)]


def test_the_first_row_gives_a_new_deck_its_language(run_import):
    run_import("code,language,prompt\n1,nb_NO,Hva?\n1,en,What?\n", language=None)
    assert Deck.objects.get().languages == ["nb", "en"]


@pytest.mark.parametrize(
    ("row", "column"),
    [
        ("1,nb,Food,Hvem?,Katt,Hund,Ku,Hund,,,", "category"),
        ("1,da,Kæledyr,Hvem?,Kat,Hund,Ko,Hund,,,", "category"),
        ("1,nb,Dyra,Hvem?,Katt,Hund,Ku,Katt,,,", "answer"),
        ("1,nb,,Hvem?,Katt,Hund,Ku,Hund,ja,,", "all_vs_all"),
        ("1,da,,Hvem?,Hund,Kat,Ko,,,,", "1"),
        ("2,nb,,Hva?,a,b,,,,,", "1"),
        ("9,nb,,Hvem?,,,,Meg,,,", "code"),
        (",nb,,Hvem?,,,,Meg,,,", "code"),
    ],
)
def test_disagreeing_with_the_source_is_an_error(translated, run_import, row, column):
    report = run_import(HEADER + OTHER + row, "--skip-errors")
    assert [error["column"] for error in report["errors"]] == [column]
    deck = Deck.objects.get()
    assert deck.languages == ["en", "da"]
    assert deck.sections.get(name="Animals").translated_names == {"da": "Dyr"}


def test_a_translation_waits_for_a_source_row_in_error(translated, run_import):
    report = run_import(HEADER + ENGLISH.replace("Dog,,", "Hen,,") + DANISH)
    assert [error["row"] for error in report["errors"]] == [2, 3]


def test_adapted_excluded_and_half_done(translated, run_import, exported):
    rows = "1,nb,,Hvem?,Hund,Elg,,Hund,,ja,\n2,nb,,,,,,,,,x\n1,sv,,Vem?,,Hund,,Hund,,,\n"
    report = run_import(HEADER + rows, "--approve")
    assert [draft["language"] for draft in report["drafts"]] == ["sv"]
    assert exported("correct_option", "adapted", "excluded", language="nb") == [
        ("1", "yes", ""),
        ("", "", "yes"),
    ]
    assert exported("option_1", "option_2", language="sv") == [("", "Hund")]


def test_an_outdated_translation_is_approved_only_with_new_words(translated, run_import, exported):
    report = run_import(HEADER + ENGLISH.replace("barks", "growls") + DANISH, "--approve")
    assert (report["updated"], report["unchanged"]) == (1, 1)
    assert "1 translation becomes outdated" in report["warnings"][0]["message"]
    assert "outdated" in report["drafts"][0]["message"]
    assert exported("status", language="da") == [("outdated",)]
    run_import(HEADER + DANISH.replace("gør", "knurrer"), "--approve")
    assert exported("status", language="da") == [("approved",)]


@pytest.mark.parametrize("danish", [DANISH, DANISH.replace("Kat,Hund", "Hund,Kat"), ""])
def test_reordering_the_source_reorders_the_translation(translated, run_import, exported, danish):
    assert run_import(HEADER + ENGLISH.replace("Cat,Dog", "Dog,Cat") + danish)["errors"] == []
    assert exported("option_1", "answer", "status", language="da") == [("Hund", "Hund", "approved")]


def test_a_gap_in_both_languages_is_closed_in_both(run_import, exported):
    run_import("code,language,prompt,1,2,3,answer\n1,en,Q?,a,,c,3\n1,da,S?,x,,z,3\n")
    assert exported("option_2", "correct_option") == [("c", "2"), ("z", "2")]
