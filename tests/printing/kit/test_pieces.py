from collections import Counter
from itertools import combinations

import pytest

from decks.content import Design
from decks.errors import Refusal
from printing.kit.assembly import kit_sheets
from printing.kit.ego import die_faces
from printing.kit.sheets import Paper
from printing.kit.wheel import sectors
from printing.options import PAPERS, Options
from tests.printing.kit.decks import ego, everything, hjernevrider, sections, within, words


def named(cards, **options):
    return [placed.drawing for placed in everything(cards, **options) if placed.drawing.name]


@pytest.mark.parametrize("seats", range(2, 7))
def test_ego_has_what_its_players_need(seats):
    assert Counter(piece.name for piece in named(ego(), seats=seats)) == {
        **{f"answer {dots}": seats for dots in (1, 2, 3, 4)},
        "answer back": 4 * seats,
        "chip": 20 * seats,
        "pool mat": 1,
        "die": 1,
        "box": 3,
    }


@pytest.mark.parametrize(("seats", "black"), [(2, 12), (4, 12), (5, 15), (8, 24)])
def test_hjernevrider_has_what_its_seats_need(seats, black):
    each = {
        **{f"match {number}": 1 for number in range(1, 6)},
        **dict.fromkeys(("believe", "disbelieve", "loan marker", "seat mat", "marker place"), 1),
        **dict.fromkeys(("cell", "bank place", "tank place"), 23),
        **dict.fromkeys(("stake place", "black place"), 3),
        **dict.fromkeys(("match back", "match place"), 5),
        "bet back": 2,
        "loan place": 4,
    }
    assert Counter(piece.name for piece in named(hjernevrider(), seats=seats)) == {
        **{name: count * seats for name, count in each.items()},
        "black cell": black,
        "wheel": 1,
        "arrow": 1,
        "box": 1,
    }


def test_pieces_fit_their_places_and_places_do_not_overlap():
    pieces = {piece.name: piece for piece in named(hjernevrider(), seats=2)}
    for piece, places in {
        "cell": ("bank", "tank", "stake"),
        "black cell": ("black", "stake"),
        "loan marker": ("loan",),
        "believe": ("marker",),
        "match 1": ("match",),
    }.items():
        for place in places:
            assert 1 <= pieces[f"{place} place"].width - pieces[piece].width <= 2
    places = [p.area for p in within(pieces["seat mat"]) if p.drawing.name.endswith("place")]
    assert not any(overlap(*pair) for pair in combinations(places, 2))


def overlap(a, b):
    across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
    return min(across, min(a.y + a.height, b.y + b.height) - max(a.y, b.y)) > 0.01


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    ("cards", "seats"),
    [(ego(), 2), (ego(each=90), 6), (hjernevrider(each=70), 3), (hjernevrider(), 8)],
)
def test_rows_stay_apart_and_clear_of_the_footer(cards, seats, paper):
    body = Paper(*PAPERS[paper]).body
    for sheet in kit_sheets(cards, Options(seats=seats, paper=paper))[2:]:
        *rows, _line_key = [placed.area for placed in sheet.contents]
        assert not any(overlap(*pair) for pair in combinations(rows, 2))
        assert max(row.y + row.height for row in rows) <= body.y + body.height


@pytest.mark.parametrize("cards", [ego(), hjernevrider()])
def test_each_back_folds_onto_a_front(cards):
    strips = [p.drawing for p in everything(cards) if len(p.drawing.folds) == 1]
    strips = [strip for strip in strips if strip.contents and strip.contents[0].drawing.name]
    assert strips
    for strip in strips:
        (_, fold), _ = strip.folds[0]
        for front, back in zip(strip.contents[::2], strip.contents[1::2], strict=True):
            assert front.area == back.area._replace(y=2 * fold - back.y - back.area.height)


@pytest.mark.parametrize(("letters", "again"), [(1, 0), (2, 0), (3, 0), (4, 2), (5, 1), (6, 0)])
def test_every_letter_is_as_likely_on_the_die(letters, again):
    counts = Counter(die_faces(sections("ABCDEF"[:letters])))
    assert counts.pop(None, 0) == again
    assert list(counts.values()) == [(6 - again) // letters] * letters
    die = next(piece for piece in named(ego("ABCDEF"[:letters])) if piece.name == "die")
    assert words(die).count("Roll again") == again


def test_seven_letters_get_a_wheel():
    names = Counter(piece.name for piece in named(ego("ABCDEFG")))
    assert (names["die"], names["wheel"], names["box"]) == (0, 1, 7)


@pytest.mark.parametrize("count", [1, 2, 4, 5, 6, 24])
def test_every_category_is_as_likely_on_the_wheel(count):
    counts = Counter(sectors(sections(map(str, range(count)))))
    assert len(counts) == count
    assert len(set(counts.values())) == 1


@pytest.mark.parametrize(("count", "has_key"), [(24, False), (100, True)])
def test_names_that_do_not_fit_the_wheel_go_in_a_key(count, has_key):
    names = [f"Entertainment: Musicals & Theatres {number}" for number in range(count)]
    text = " ".join(map(words, kit_sheets(hjernevrider(names, each=1), Options(seats=2))))
    assert [name in text for name in names] == [has_key] * count


@pytest.mark.parametrize(
    ("cards", "seats", "message"),
    [
        (ego(), 7, "Ego has 2 to 6 seats, not 7"),
        (hjernevrider(["W" * 100]), 2, f"“{'W' * 100}” is too long"),
        (hjernevrider(design=Design("W" * 100)), 2, f"“{'W' * 100}” is too long"),
        (hjernevrider(["Tea 茶"]), 2, "“Tea 茶” has characters that cannot be printed: 茶"),
        (ego("茶"), 2, "“茶” has characters that cannot be printed"),
        (hjernevrider(map(str, range(101)), each=1), 2, "room for 100 .* the deck has 101"),
    ],
)
def test_an_impossible_kit_is_refused_with_its_cause(cards, seats, message):
    with pytest.raises(Refusal, match=message):
        kit_sheets(cards, Options(seats=seats))
