"""Finds the places where a word may be divided between two lines."""

import re
from functools import lru_cache

import pyphen

SOFT_HYPHEN = "\u00ad"
ZERO_WIDTH_SPACE = "\u200b"

_TYPED_BREAK = re.compile(f"(?<=.)[{SOFT_HYPHEN}{ZERO_WIDTH_SPACE}](?=.)")
_JOINT = re.compile(r"(?<=\S\S)[-/\u2010\u2013\u2014](?=\w\S)")
_LONG_RUN_OF_LETTERS = re.compile(r"[^\W\d_]{7,}")

# Where the first part ends, and what is printed after it.
Break = tuple[int, str]


def typed_breaks(word: str) -> list[Break]:
    """The soft hyphens and zero-width spaces that the editor put in."""
    return [
        (found.end(), "-" if found.group() == SOFT_HYPHEN else "")
        for found in _TYPED_BREAK.finditer(word)
    ]


def joints(word: str) -> list[Break]:
    """The places after a hyphen, dash or slash that is printed anyway."""
    return [(found.end(), "") for found in _JOINT.finditer(word)]


@lru_cache(maxsize=20_000)
def syllable_breaks(word: str, language: str) -> tuple[Break, ...]:
    """The breaks that the language's patterns allow; none for a language without patterns."""
    return tuple(
        (run.start() + position, "-")
        for run in _LONG_RUN_OF_LETTERS.finditer(word)
        if (patterns := _patterns(language))
        for position in patterns.positions(run.group())
        # A break with data would respell the word.
        if not position.data
    )


@lru_cache(maxsize=32)
def _patterns(language: str) -> pyphen.Pyphen | None:
    base, _, variant = language.replace("_", "-").partition("-")
    for name in (f"{base}_{variant.upper()}", f"{base}_{variant.title()}", base):
        if name in pyphen.LANGUAGES:
            return pyphen.Pyphen(lang=name, left=3, right=3)
    return None
