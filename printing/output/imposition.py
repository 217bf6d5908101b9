"""Decides where on which page each face goes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import ClassVar

from printing.output.document import Page, Placement
from printing.typesetting.faces import MM, Area, Face, Shape
from printing.typesetting.frame import Frame
from printing.typesetting.layout import Layout
from printing.typesetting.outlines import straight_lines
from printing.typesetting.paints import BLACK, WHITE

# The least room outside the grid for bleed and cut marks.
_MARK_ROOM = 2 * MM
_CROSS_ARM = 1.2 * MM


class CardTooLargeError(Exception):
    """Not one card of this format fits on the sheet."""


def page_of(face: Face, frame: Frame, marks: Iterable[Shape] = ()) -> Page:
    """One face with its bleed, filling a page."""
    _, _, width, height = frame.bleed
    trim = frame.trim._replace(x=-frame.bleed.x, y=-frame.bleed.y)
    return Page(width, height, [Placement(face, trim, Area(0, 0, width, height))], trim, [*marks])


@dataclass(frozen=True, slots=True)
class SinglePages:
    """Front 1, back 1, front 2 and so on."""

    viewer_preferences: ClassVar[str] = ""

    def pages(self, layouts: Iterable[Layout], frame: Frame) -> Iterator[Page]:
        for layout in layouts:
            yield page_of(layout.front, frame)
            yield page_of(layout.back, frame)


@dataclass(frozen=True, slots=True)
class DuplexSheets:
    """Cards edge to edge on upright paper that is turned over its long edge. In millimetres."""

    width: float
    height: float
    unprinted: float = 5

    viewer_preferences: ClassVar[str] = "/PrintScaling/None/Duplex/DuplexFlipLongEdge"

    def pages(self, layouts: Iterable[Layout], frame: Frame) -> Iterator[Page]:
        width, height = self.width * MM, self.height * MM
        printable = Area(0, 0, width, height).grown(-self.unprinted * MM)
        slots, columns, degrees = _grid(printable, frame)
        remaining = iter(layouts)
        while batch := list(islice(remaining, len(slots))):
            fronts, backs = [], []
            for index, layout in enumerate(batch):
                trim = slots[index]
                clip = _with_outer_bleed(trim, index, len(batch), columns, frame, printable)
                fronts.append(Placement(layout.front, trim, clip, degrees))
                behind = (area._replace(x=width - area.x - area.width) for area in (trim, clip))
                backs.append(Placement(layout.back, next(behind), next(behind), -degrees))
            yield Page(width, height, fronts, marks=_cut_marks(slots[: len(batch)], printable))
            yield Page(width, height, backs)


Imposition = SinglePages | DuplexSheets


def _grid(printable: Area, frame: Frame) -> tuple[list[Area], int, int]:
    """The centred places, how many make a row, and the turn that gets most cards on a sheet."""
    room = printable.grown(-_MARK_ROOM)
    _, _, across, down = frame.trim
    turned = (room.width // down) * (room.height // across)
    degrees = 90 if turned > (room.width // across) * (room.height // down) else 0
    width, height = (down, across) if degrees else (across, down)
    columns, rows = int(room.width // width), int(room.height // height)
    if not columns or not rows:
        raise CardTooLargeError
    left = room.x + (room.width - columns * width) / 2
    top = room.y + (room.height - rows * height) / 2
    slots = [
        Area(left + column * width, top + row * height, width, height)
        for row in range(rows)
        for column in range(columns)
    ]
    return slots, columns, degrees


def _with_outer_bleed(
    trim: Area, index: int, count: int, columns: int, frame: Frame, printable: Area
) -> Area:
    """The card, with bleed on each side that has no neighbour."""
    bleed = -frame.bleed.x
    is_last_in_row = index % columns == columns - 1 or index == count - 1
    left = max(trim.x - bleed * (index % columns == 0), printable.x)
    top = max(trim.y - bleed * (index < columns), printable.y)
    right = min(trim.x + trim.width + bleed * is_last_in_row, printable.x + printable.width)
    bottom = min(
        trim.y + trim.height + bleed * (index + columns >= count), printable.y + printable.height
    )
    return Area(left, top, right - left, bottom - top)


def _cut_marks(cards: list[Area], printable: Area) -> list[Shape]:
    """Lines in the margin, and a small cross at every corner for when the margin has been cut off.

    Backs get none: a printer never lines the two sides up exactly, and a mark would then show.
    """
    corners = sorted(
        {
            (round(x, 3), round(y, 3))
            for card in cards
            for x in (card.x, card.x + card.width)
            for y in (card.y, card.y + card.height)
        }
    )
    xs, ys = sorted({x for x, _ in corners}), sorted({y for _, y in corners})
    left, top, width, height = printable
    lines: list[tuple[float, float, float, float]] = []
    for x in xs:
        lines += (x, top, x, ys[0]), (x, ys[-1], x, top + height)
    for y in ys:
        lines += (left, y, xs[0], y), (xs[-1], y, left + width, y)
    for x, y in corners:
        lines += (x - _CROSS_ARM, y, x + _CROSS_ARM, y), (x, y - _CROSS_ARM, x, y + _CROSS_ARM)
    outline = straight_lines(lines)
    # White under black shows on every colour.
    return [Shape(outline, 0, 0, WHITE, stroke=0.8), Shape(outline, 0, 0, BLACK, stroke=0.3)]
