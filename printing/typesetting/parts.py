"""What the fronts of both games are made of: a prompt, perhaps a picture, and marked options."""

from collections.abc import Sequence
from typing import NamedTuple

from decks.content import CardContent, Picture
from printing.typesetting.blocks import Block, centred, column, gap, panel, row, spaced
from printing.typesetting.faces import Area, Face, PlacedPicture
from printing.typesetting.fitting import Setter
from printing.typesetting.lines import unbroken_width
from printing.typesetting.paints import WHITE, Paint
from printing.typesetting.typefaces import Weight


class Entry(NamedTuple):
    mark: Block
    field: str
    text: str


def prompt_with_picture(setter: Setter, card: CardContent, area: Area, size: float) -> Block:
    """The prompt, with the picture above it, or beside it where the area is wide."""

    def prompt(width: float) -> Block:
        return setter.text("prompt", card.prompt, Weight.BOLD, setter.size(size), width)

    if not card.picture:
        return prompt(area.width)
    space, share = setter.length(8, 3), setter.length(60, 24) / setter.scale**0.5 / 100
    if _is_wide(area):
        picture = fitted_picture(card.picture, area.width * share * 0.8, area.height * share * 1.5)
        return row([picture, prompt(area.width - picture.width - space)], space)
    picture = fitted_picture(card.picture, area.width, area.height * share)
    return column([centred(picture, area.width), gap(space), prompt(area.width)])


def fitted_picture(picture: Picture, width: float, height: float, ground: Paint = WHITE) -> Block:
    """The whole picture, as large as the space allows; a picture is never cropped."""
    factor = min(max(width, 1) / picture.width, max(height, 1) / picture.height)
    width, height = picture.width * factor, picture.height * factor

    def draw(face: Face, x: float, y: float) -> None:
        face.pictures.append(PlacedPicture(picture, Area(x, y, width, height), ground))

    return Block(width, height, draw)


def marked_strips(
    setter: Setter,
    entries: Sequence[Entry],
    columns: int,
    width: float,
    ground: Paint,
    edge: Paint | None = None,
) -> list[Block]:
    """Each entry on a strip of colour, or in its `edge`, row by row. A row is equally tall."""
    if not entries:
        return []
    edge = edge and edge.tint(0.5)  # Lighter than the outlines of the marks inside.
    inset = setter.length(2.75, 0.75)
    between, after_mark = setter.length(3, 1.25), setter.length(5.5, 2.5)
    each = (width - between * (columns - 1)) / columns
    room = each - entries[0].mark.width - after_mark - 2 * inset - 1
    size = setter.one_line_size(10.5, longest(setter, [entry.text for entry in entries]), room)
    cells = [
        row([mark, setter.text(field, text, Weight.REGULAR, size, room)], after_mark)
        for mark, field, text in entries
    ]
    rows = []
    for at in range(0, len(cells), columns):
        level = cells[at : at + columns]
        height = max([cell.height for cell in level]) + 2 * inset
        radius = inset + entries[at].mark.height / 4
        strips = [
            panel(
                cell,
                each,
                ground,
                across=inset,
                down=(height - cell.height) / 2,
                radius=radius,
                edge=edge,
            )
            for cell in level
        ]
        rows.append(row(strips, between) if columns > 1 else strips[0])
    return spaced(rows, gap(between))


def longest(setter: Setter, items: Sequence[str]) -> float:
    """The width in ems of the longest item."""
    weight = setter.style.weights[Weight.REGULAR]
    return max([unbroken_width(item, weight) for item in items], default=0)


def column_counts(area: Area, options: Sequence[str]) -> tuple[int, ...]:
    """The numbers of columns worth trying for these options."""
    return (1, 2) if _is_wide(area) and len(options) > 1 else (1,)


def _is_wide(area: Area) -> bool:
    return area.width > area.height * 1.2
