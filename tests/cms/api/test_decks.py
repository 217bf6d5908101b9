import pytest

from decks.models import Deck, OpenFinding
from tests.builders import add_card, make_deck
from tests.cms.api.calls import CARD, DECK, invalid_fields, ok, refused, results

DECKS = "/api/v1/decks/"
CATEGORIES = f"{DECK}categories/"
BOXES = f"{DECKS}ego/boxes/"
NEW = {"slug": "fest", "name": "Fest", "game": "ego", "source_language": "nb_NO"}


def test_a_new_deck_is_ready_for_cards(api):
    made = api.post(DECKS, NEW | {"target_languages": ["DA", "no", "da"]})
    assert ok(made, 201)["languages"] == ["nb", "da"]
    assert api.get(made["Location"])["ETag"] == made["ETag"]
    assert results(api, f"{DECKS}fest/boxes/", "key") == list("EGO")
    assert invalid_fields(api.post(DECKS, NEW)) == ["slug"]


@pytest.mark.parametrize("url", [DECK, f"{CATEGORIES}science/", f"{BOXES}E/"])
def test_what_was_read_can_be_put_back_once_per_version(api, quiz, ego_deck, url):
    read = api.get(url)
    assert ok(api.put(url, read.json(), headers={"If-Match": read["ETag"]})) == read.json()
    change = {"landscape": True} if url == DECK else {"target_count": 7}
    changed = ok(api.patch(url, change))
    refused(api.put(url, read.json()), 409, "edit_conflict")
    refused(api.patch(url, {}, headers={"If-Match": read["ETag"]}), 412)
    assert ok(api.get(url)) == changed


@pytest.mark.parametrize(
    "change",
    [
        {"game": "ego"},
        {"source_language": "da"},
        {"target_languages": ["klingon"]},
        {"custom_width": 10**400},
        {"translated_names": {"sv": "Prov"}},
        {"name": "Bell\a"},
        {"nmae": "Misspelt"},
    ],
)
def test_a_deck_that_cannot_be_is_refused(api, quiz, change):
    assert invalid_fields(api.patch(DECK, change)) == list(change)


def test_a_new_format_keeps_approval_and_checks_again(
    api, quiz, django_capture_on_commit_callbacks
):
    add_card(quiz, "Which of these words " * 8 + "fits?", answer="None")
    errors = OpenFinding.objects.filter(level="error")
    assert not errors.exists()
    with django_capture_on_commit_callbacks(execute=True):
        ok(api.patch(DECK, {"card_size": "custom", "custom_width": 40, "custom_height": 40}))
    assert errors.exists()
    assert ok(api.get(DECK))["approved_counts"] == {"en": 2, "da": 1, "nb": 1}


def test_only_an_owner_deletes_a_deck(api, api_as, quiz):
    refused(api.delete(DECK), 403)
    assert api_as("owner").delete(DECK).status_code == 204
    assert not Deck.objects.exists()


def test_each_role_sees_its_part_of_the_decks(api, api_as, dane, quiz, ego_deck):
    ok(api.post(f"{DECK}editions/", {"name": "First"}), 201)
    assert results(dane, DECKS, "slug") == ["quiz"]
    refused(dane.get(f"{DECKS}ego/"), 403)
    refused(dane.patch(DECK, {"name": "Mine"}), 403)
    seen = ok(api_as("referee").get(DECKS, {"game": "hjernevrider"}))["results"]
    assert [deck["editions"] for deck in seen] == [[{"name": "First", "language": "en"}]]
    assert "card_size" not in seen[0]
    assert results(api, DECKS, "slug", language="da") == ["quiz"]


def test_a_category_keeps_its_key_and_a_box_takes_its_letter(api, quiz, ego_deck):
    values = {"name": "Øl & vin", "translated_names": {"no": "Øl"}, "cmyk": [0, 90, 90, 0]}
    made = ok(api.post(CATEGORIES, values), 201)
    assert (made["key"], made["translated_names"], made["position"]) == ("øl-vin", {"nb": "Øl"}, 3)
    renamed = ok(api.patch(made["url"], {"name": "Drink", "translated_names": {"nb": ""}}))
    assert (renamed["key"], renamed["translated_names"]) == ("øl-vin", {})
    assert ok(api.patch(f"{BOXES}E/", {"name": "å"}))["key"] == "Å"
    refused(api.get(f"{DECK}boxes/"), 404)


@pytest.mark.parametrize(
    ("url", "change"),
    [
        (f"{BOXES}E/", {"name": "g"}),
        (f"{BOXES}E/", {"name": "Big"}),
        (f"{BOXES}E/", {"cmyk": [100] * 4}),
        (f"{BOXES}E/", {"colour": "red"}),
        (f"{CATEGORIES}science/", {"name": "geography"}),
        (f"{CATEGORIES}science/", {"translated_names": {"da": "Geography"}}),
    ],
)
def test_a_section_that_cannot_be_is_refused(api, quiz, ego_deck, url, change):
    assert invalid_fields(api.patch(url, change)) == list(change)


def test_only_an_empty_section_that_is_not_the_last_is_deleted(api, quiz):
    api.delete(CARD)
    assert "HV-001" in refused(api.delete(f"{CATEGORIES}geography/"), 409)["detail"]
    assert api.delete(f"{CATEGORIES}science/").status_code == 204
    make_deck("ego", "ego", ["E"])
    assert "at least one" in refused(api.delete(f"{BOXES}E/"), 409)["detail"]
