"""Folds each net in three dimensions, and looks at what comes out."""

import math
from collections import Counter

import pytest

from decks.content import CardFormat
from printing.kit.boxes import CARD_THICKNESS, plan_boxes
from printing.kit.drawing import edges_of
from printing.kit.nets import BoxSize, box_nets, die_net
from printing.kit.sheets import Paper
from printing.options import PAPERS
from tests.printing.samples import FORMATS

FLAPS = ("glue", "tuck", "dust")
SIZES = [BoxSize(65.5, 90.5, 10), BoxSize(65.5, 90.5, 48.5), BoxSize(42.5, 42.5, 42.5)]


def folded(net):
    """Each panel's name and corners in space, with every fold at a right angle."""
    done = {}

    def fold(panel, locate, inwards):
        done[panel] = [tuple(round(v, 3) for v in locate(complex(*p))) for p in panel.corners]
        for edge in edges_of(panel.corners):
            for other in net.panels:
                if other not in done and set(edge) <= set(other.corners):
                    assert tuple(sorted(edge)) in net.folds
                    fold(other, *hinged(edge, locate, inwards))

    fold(net.panels[0], lambda point: (point.real, point.imag, 0), (0, 0, 1))
    assert len(done) == len(net.panels)
    return [(panel.name, corners) for panel, corners in done.items()]


def hinged(edge, locate, inwards):
    start, end = (complex(*point) for point in edge)
    along = (end - start) / abs(end - start)

    def locate_beyond(point):
        offset = (point - start) / along
        on_hinge = locate(start + along * offset.real)
        return tuple(a - offset.imag * b for a, b in zip(on_hinge, inwards, strict=True))

    back = zip(locate(start + along * 1j), locate(start), strict=True)
    return locate_beyond, tuple(a - b for a, b in back)


def span(corners):
    return [(min(values), max(values)) for values in zip(*corners, strict=True)]


def assert_closed(panels, size):
    """Every edge meets exactly one other from end to end, so mating edges are equally long."""
    faces = [corners for name, corners in panels if name not in FLAPS]
    edges = Counter(frozenset(edge) for corners in faces for edge in edges_of(corners))
    assert list(edges.values()) == [2] * 12
    solid = span([corner for corners in faces for corner in corners])
    assert [high - low for low, high in solid] == pytest.approx(size)
    for _name, corners in panels:
        for (low, high), (least, most) in zip(span(corners), solid, strict=True):
            assert least <= low <= high <= most


def test_the_die_folds_into_a_cube_with_one_tab_on_each_open_edge():
    panels = folded(die_net(24))
    assert_closed(panels, (24, 24, 24))
    hinges = {frozenset((corners[0], corners[-1])) for name, corners in panels if name == "glue"}
    assert len(hinges) == 12 - 5


@pytest.mark.parametrize("size", SIZES)
def test_a_box_folds_shut_with_its_flaps_inside(size):
    assert_closed(folded(*box_nets(size, 1)), size)


@pytest.mark.parametrize("size", SIZES)
def test_two_halves_make_the_same_box(size):
    first, second = map(folded, box_nets(size, 2))
    (left, right), (_, _), (_, depth) = span([c for n, cs in first if n not in FLAPS for c in cs])
    # The second half is turned to face the first, and its lid is not there to set it lower.
    top = span(first[0][1])[1][0] - span(second[0][1])[1][0]
    turned = [
        (name, [(round(left + right - x, 3), round(y + top, 3), depth - z) for x, y, z in corners])
        for name, corners in second
    ]
    assert_closed(first + turned, size)


@pytest.mark.parametrize("net", [die_net(24), *box_nets(SIZES[0], 1), *box_nets(SIZES[1], 2)])
def test_a_net_is_cut_out_along_one_closed_line(net):
    assert set(Counter(point for edge in net.cuts for point in edge).values()) <= {2, 4}
    assert len(net.folds) == len(net.panels) - 1


@pytest.mark.parametrize("paper", PAPERS.values())
@pytest.mark.parametrize("card_format", [*FORMATS, CardFormat(40, 40), CardFormat(120, 170)])
def test_boxes_hold_all_their_cards_and_fit_the_paper(card_format, paper):
    room = Paper(*paper).room
    short, long = sorted((card_format.width, card_format.height))
    for cards in (1, 36, 132, 1000):
        plans = plan_boxes(card_format, cards, room)
        assert sum(plan.cards for plan in plans) == cards
        for count, size, nets in plans:
            assert 2 <= size.width - short <= 3
            assert 2 <= size.height - long <= 3
            assert 2 <= size.depth - count * CARD_THICKNESS <= (3 if size.depth > 10 else math.inf)
            for net in nets:
                assert max(net.width, net.height) <= max(room)
                assert min(net.width, net.height) <= min(room)


def test_a_box_is_split_only_when_it_must_be():
    def parts(cards):
        return [len(plan.nets) for plan in plan_boxes(CardFormat(), cards, Paper(210, 297).room)]

    assert [parts(36), parts(132), parts(300)] == [[1], [2], [2, 2]]
