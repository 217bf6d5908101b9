"""The marks by which sheets are cut, folded and brought into register."""

from collections.abc import Sequence

from printing.typesetting.faces import MM, Area, Shape
from printing.typesetting.outlines import Outline, disc, straight_lines
from printing.typesetting.paints import BLACK, WHITE

CROP_MARK_ROOM = 7 * MM

_HAIRLINE = 0.25
_CROP_GAP, _CROP_REACH = 1 * MM, 6 * MM
_TARGET_DISTANCE, _TARGET_RADIUS, _TARGET_ARM = 9 * MM, 1.4 * MM, 2.4 * MM
_CROSS_ARM = 1.2 * MM
_DASH = 2 * MM

_Ends = tuple[float, float, float, float]


def crop_marks(cards: Sequence[Area], bleed: Area) -> Shape:
    """A line at both ends of every cut, all outside `bleed`."""
    lines = _in_margin(_corners(cards), bleed.grown(_CROP_GAP), bleed.grown(_CROP_REACH))
    return Shape(straight_lines(lines), 0, 0, BLACK, _HAIRLINE)


def registration_marks(bleed: Area) -> list[Shape]:
    """A target off the middle of each side, beyond the crop marks."""
    arms = straight_lines([(-_TARGET_ARM, 0, _TARGET_ARM, 0), (0, -_TARGET_ARM, 0, _TARGET_ARM)])
    target = Outline(disc(_TARGET_RADIUS).segments + arms.segments)
    x, y, width, height = bleed.grown(_TARGET_DISTANCE)
    places = [(x + width / 2, y + share * height) for share in (0, 1)]
    places += [(x + share * width, y + height / 2) for share in (0, 1)]
    return [Shape(target, *place, BLACK, _HAIRLINE) for place in places]


def cut_marks(cards: Sequence[Area], paper: Area) -> list[Shape]:
    """Lines out to the edge of `paper`, and a cross at every corner for when those are cut off."""
    corners = _corners(cards)
    lines = _in_margin(corners, bounds(cards), paper)
    for x, y in corners:
        lines += (x - _CROSS_ARM, y, x + _CROSS_ARM, y), (x, y - _CROSS_ARM, x, y + _CROSS_ARM)
    return _on_any_colour(lines)


def fold_line(x: float, paper: Area) -> list[Shape]:
    tops = [paper.y + dash * _DASH for dash in range(0, int(paper.height / _DASH), 2)]
    return _on_any_colour([(x, top, x, top + _DASH) for top in tops])


def bounds(areas: Sequence[Area]) -> Area:
    left, top = min(area.x for area in areas), min(area.y for area in areas)
    right = max(area.x + area.width for area in areas)
    return Area(left, top, right - left, max(area.y + area.height for area in areas) - top)


def _corners(cards: Sequence[Area]) -> list[tuple[float, float]]:
    return sorted(
        {
            (round(x, 3), round(y, 3))
            for card in cards
            for x in (card.x, card.x + card.width)
            for y in (card.y, card.y + card.height)
        }
    )


def _in_margin(corners: list[tuple[float, float]], inner: Area, outer: Area) -> list[_Ends]:
    """The lines through the corners, as far as they run between two rectangles."""
    lines: list[_Ends] = []
    for x in sorted({x for x, _ in corners}):
        lines += (x, outer.y, x, inner.y), (x, inner.y + inner.height, x, outer.y + outer.height)
    for y in sorted({y for _, y in corners}):
        lines += (outer.x, y, inner.x, y), (inner.x + inner.width, y, outer.x + outer.width, y)
    return lines


def _on_any_colour(lines: list[_Ends]) -> list[Shape]:
    outline = straight_lines(lines)
    return [Shape(outline, 0, 0, WHITE, stroke=0.8), Shape(outline, 0, 0, BLACK, stroke=0.3)]
