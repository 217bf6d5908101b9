"""The fonts that cards are set in."""

from enum import Enum
from functools import cache
from pathlib import Path

import uharfbuzz as hb

_FOLDER = Path(__file__).parent / "fonts"


class Weight(Enum):
    """Each weight names its font, and then the font that stands in for characters it lacks."""

    REGULAR = ("Lato-Regular", "DejaVuSans")
    BOLD = ("Lato-Bold", "DejaVuSans-Bold")
    BLACK = ("Lato-Black", "DejaVuSans-Bold")

    # Weights are part of the word cache's key, and Enum's own hash runs in Python.
    __hash__ = object.__hash__


class Font:
    """A TrueType font. Its measures are in thousandths of the type size, as in PDF."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.face = hb.Face(hb.Blob((_FOLDER / f"{name}.ttf").read_bytes()))
        self.shaper = hb.Font(self.face)
        self.characters = frozenset(map(chr, self.face.unicodes))
        self.unit: float = 1000 / self.face.upem

    def advance(self, glyph_id: int) -> float:
        return float(self.shaper.get_glyph_h_advance(glyph_id) * self.unit)


@cache
def load_font(name: str) -> Font:
    return Font(name)


@cache
def main_font(weight: Weight) -> Font:
    return load_font(weight.value[0])


def font_with(characters: str, weight: Weight) -> Font | None:
    """The first of the weight's fonts that has all these characters."""
    fonts = map(load_font, weight.value)
    return next((font for font in fonts if font.characters.issuperset(characters)), None)
