"""The fonts that cards are set in."""

import re
import string
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

_FOLDER = Path(__file__).parent / "fonts"
_MEASURED_LETTERS = string.ascii_letters + string.digits + "ÅÄÉÑÖØÆÇåæøç?!,"


class Weight(Enum):
    """Each weight names its font, and then the font that stands in for characters it lacks."""

    REGULAR = ("Lato-Regular", "DejaVuSans")
    BOLD = ("Lato-Bold", "DejaVuSans-Bold")
    BLACK = ("Lato-Black", "DejaVuSans-Bold")

    # Weights are part of the word cache's key, and Enum's own hash runs in Python.
    __hash__ = object.__hash__


class Reach(NamedTuple):
    """How far letters go above and below the baseline, and past their own width, in ems."""

    above: float
    below: float
    beside: float


class Font:
    """A TrueType font. Its measures are in thousandths of the type size, as in PDF."""

    def __init__(self, program: bytes) -> None:
        self.face = hb.Face(hb.Blob(program))
        self.shaper = hb.Font(self.face)
        self.characters = frozenset(map(chr, self.face.unicodes))
        self.unit: float = 1000 / self.face.upem
        # The name is written into PDFs, where other characters are syntax.
        own_name = self.face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or ""
        self.name = re.sub(r"[^A-Za-z0-9-]", "", own_name)[:63] or "Unnamed"

    def advance(self, glyph_id: int) -> float:
        return float(self.shaper.get_glyph_h_advance(glyph_id) * self.unit)

    @cached_property
    def reach(self) -> Reach:
        reaches = [(0, 0, 0)]
        for letter in self.characters.intersection(_MEASURED_LETTERS):
            glyph_id = self.shaper.get_nominal_glyph(ord(letter))
            if ink := glyph_id and self.shaper.get_glyph_extents(glyph_id):
                right = ink.x_bearing + ink.width - self.shaper.get_glyph_h_advance(glyph_id)
                below = -ink.y_bearing - ink.height
                reaches.append((ink.y_bearing, below, max(-ink.x_bearing, right)))
        return Reach(*(max(side) * self.unit / 1000 for side in zip(*reaches, strict=True)))


@dataclass(frozen=True, slots=True, eq=False)
class UploadedWeight:
    """A theme's font, with the fonts of one of our weights behind it for what it lacks."""

    font: Font
    fallback: Weight


AnyWeight = Weight | UploadedWeight


class UploadedFonts:
    """The application sets `read`, which gives a stored file's bytes or raises OSError."""

    read: Callable[[str], bytes]


@cache
def load_font(name: str) -> Font:
    return Font((_FOLDER / f"{name}.ttf").read_bytes())


@lru_cache(maxsize=16)
def load_uploaded_font(name: str) -> Font:
    """A name derives from the file's bytes, so this never goes stale."""
    font = Font(UploadedFonts.read(name))
    if not font.characters:
        raise OSError(f"{name} is damaged")
    return font


@lru_cache(maxsize=64)
def main_font(weight: AnyWeight) -> Font:
    return next(_fonts(weight))


def font_with(characters: str, weight: AnyWeight) -> Font | None:
    """The first of the weight's fonts that has all these characters."""
    return next((font for font in _fonts(weight) if font.characters.issuperset(characters)), None)


def _fonts(weight: AnyWeight) -> Iterator[Font]:
    if isinstance(weight, UploadedWeight):
        yield weight.font
        weight = weight.fallback
    yield from map(load_font, weight.value)
