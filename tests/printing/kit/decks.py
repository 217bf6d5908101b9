"""Small decks as plain values, and ways to look into their kits."""

from dataclasses import replace

from decks.content import Colour, SectionContent, Symbol
from printing.kit.assembly import kit_sheets
from printing.kit.drawing import Placed
from printing.options import Options
from tests.printing.samples import EGO, card


def sections(names):
    symbols = list(Symbol)
    return [
        SectionContent(name, name, Colour("#0b6fb3"), symbols[at % len(symbols)])
        for at, name in enumerate(names)
    ]


def ego(letters="EGO", each=3, language="en", **fields):
    return [
        replace(EGO, section=box, language=language, **fields) for box in sections(letters)
    ] * each


def hjernevrider(names=("Geography", "History"), each=3, **fields):
    return [card(section=category, **fields) for category in sections(names)] * each


def within(drawing):
    return list(Placed(drawing, 0, 0).with_contents())


def everything(cards, **options):
    return [placed for sheet in kit_sheets(cards, Options(**options)) for placed in within(sheet)]


def words(drawing):
    runs = [run for placed in within(drawing) for run in placed.drawing.face.runs]
    return " ".join(word.text for run in runs for word in run.line.words)
