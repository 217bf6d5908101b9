"""What the typesetter hands over: the things on a face, and what went wrong in setting it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from decks.content import Picture
from printing.typesetting.lines import Line
from printing.typesetting.outlines import Outline
from printing.typesetting.paints import WHITE, Paint

MM = 72 / 25.4

Side = Literal["front", "back"]


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def grown(self, by: float) -> "Area":
        return Area(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


class Shape(NamedTuple):
    """An outline with its origin at x and y: filled, or else stroked with that line width."""

    outline: Outline
    x: float
    y: float
    paint: Paint
    stroke: float = 0


class TextRun(NamedTuple):
    """A line of text whose baseline starts at x and y."""

    line: Line
    x: float
    y: float
    size: float
    paint: Paint


class PlacedPicture(NamedTuple):
    """`ground` is the colour behind it, which shows where it is transparent."""

    picture: Picture
    area: Area
    ground: Paint = WHITE

    @property
    def pixels_per_inch(self) -> float:
        return self.picture.width / self.area.width * 72


@dataclass(slots=True)
class Face:
    """One side of a card. Pictures lie on the shapes, and text on both; outputs cut off the rest.

    A `backdrop` is a picture that lies under everything.

    Fields are named as a spreadsheet's columns ("prompt", "option_2", "match_a", "code"), or are
    "section", "deck_name", "edition", "label", or "pairs" for a match card's back.
    `too_tall` and `too_wide` are those that do not fit, `at_minimum` those that only fit in the
    smallest type, and `missing` holds for each field the characters that cannot be printed.
    """

    shapes: list[Shape] = field(default_factory=list)
    pictures: list[PlacedPicture] = field(default_factory=list)
    runs: list[TextRun] = field(default_factory=list)
    too_tall: list[str] = field(default_factory=list)
    too_wide: list[str] = field(default_factory=list)
    at_minimum: list[str] = field(default_factory=list)
    missing: dict[str, str] = field(default_factory=dict)
    backdrop: PlacedPicture | None = None

    @property
    def overflowing(self) -> list[str]:
        return self.too_tall + self.too_wide

    def copy(self) -> "Face":
        return Face(
            self.shapes.copy(),
            self.pictures.copy(),
            self.runs.copy(),
            self.too_tall.copy(),
            self.too_wide.copy(),
            self.at_minimum.copy(),
            self.missing.copy(),
            self.backdrop,
        )

    def note_missing(self, field_name: str, characters: str) -> None:
        known = self.missing.get(field_name, "")
        self.missing[field_name] = "".join(dict.fromkeys(known + characters))
