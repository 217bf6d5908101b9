"""The categories' symbols as vector outlines, for web pages and for print.

Each is drawn in a box of 100 by 100, with absolute M, L, C and Z commands only. A hole runs the
other way round, so either fill rule works.
"""

from decks.content import Symbol

_OUTLINES = {
    Symbol.DIAMOND: "M 50 0 L 96 50 L 50 100 L 4 50 Z",
    Symbol.HEXAGON: "M 50 1 L 92.4 25.5 L 92.4 74.5 L 50 99 L 7.6 74.5 L 7.6 25.5 Z",
    Symbol.STAR: (
        "M 50 1 L 63.5 34.9 L 100 37.3 L 71.9 60.6 L 80.9 96 L 50 76.5 L 19.1 96 L 28.1 60.6 "
        "L 0 37.3 L 36.5 34.9 Z"
    ),
    Symbol.CIRCLE: (
        "M 50 5 C 74.9 5 95 25.1 95 50 C 95 74.9 74.9 95 50 95 C 25.1 95 5 74.9 5 50 "
        "C 5 25.1 25.1 5 50 5 Z"
    ),
    Symbol.TRIANGLE: "M 50 4 L 100 91 L 0 91 Z",
    Symbol.SQUARE: "M 10 10 L 90 10 L 90 90 L 10 90 Z",
    Symbol.HEART: (
        "M 50 95 C 30 78 2 60 2 34 C 2 18 14 7 28 7 C 38 7 46 13 50 22 C 54 13 62 7 72 7 "
        "C 86 7 98 18 98 34 C 98 60 70 78 50 95 Z"
    ),
    Symbol.CROSS: (
        "M 34 4 L 66 4 L 66 34 L 96 34 L 96 66 L 66 66 L 66 96 L 34 96 L 34 66 L 4 66 L 4 34 "
        "L 34 34 Z"
    ),
    Symbol.MOON: (
        "M 46 3 C 39 11 36 19 36 29 C 36 50 52 66 73 66 C 82 66 90 63 96 58 C 92 80 73 97 50 97 "
        "C 24 97 3 76 3 50 C 3 26 22 5 46 3 Z"
    ),
    Symbol.DROP: (
        "M 50 0 C 62 20 85 42 85 64 C 85 84 69 99 50 99 C 31 99 15 84 15 64 C 15 42 38 20 50 0 Z"
    ),
    Symbol.BOLT: "M 64 0 L 57 39 L 88 39 L 36 100 L 43 61 L 12 61 Z",
    Symbol.RING: (
        "M 50 3 C 76 3 97 24 97 50 C 97 76 76 97 50 97 C 24 97 3 76 3 50 C 3 24 24 3 50 3 Z "
        "M 50 24 C 35.6 24 24 35.6 24 50 C 24 64.4 35.6 76 50 76 C 64.4 76 76 64.4 76 50 "
        "C 76 35.6 64.4 24 50 24 Z"
    ),
}


def svg_path(symbol: Symbol) -> str:
    """The `d` attribute of a path in an SVG whose viewBox is "0 0 100 100"."""
    return _OUTLINES[symbol]
