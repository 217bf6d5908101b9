"""The two faces of an Ego card."""

from functools import lru_cache, partial

from decks.content import CardContent, SectionContent
from printing.typesetting import icons
from printing.typesetting.blocks import Block, centred, gap
from printing.typesetting.faces import MM, Area, Face, Shape
from printing.typesetting.fitting import Setter, fill
from printing.typesetting.frame import Frame, draw_footer
from printing.typesetting.outlines import disc
from printing.typesetting.paints import DOT_GREEN, Paint, legible_on
from printing.typesetting.parts import Entry, column_counts, marked_strips, prompt_with_picture
from printing.typesetting.typefaces import Weight

_OPTION_GROUND = DOT_GREEN.tint(0.12)


def ego_front(card: CardContent, frame: Frame, note: str) -> Face:
    corner, top = _corner(card.section, frame)
    face = corner.copy()
    area = frame.between(top, draw_footer(face, card, frame, note))
    arrangements = [partial(_body, card, count) for count in column_counts(area, card.options)]
    fill(face, area, arrangements, card.language, frame.scale)
    return face


@lru_cache(maxsize=64)
def _corner(box: SectionContent, frame: Frame) -> tuple[Face, float]:
    """The box's letter in rings of its colour, and where the body may start."""
    face, paint = Face(), Paint(box.colour)
    size = (7 if frame.is_landscape else 8.5) * MM * frame.scale
    x, y = frame.inner.x, frame.inner.y
    bottom = y + size + 1.8 * MM * frame.scale
    face.shapes.append(frame.ground(paint, bottom=bottom))
    centre = x + size / 2, y + size / 2
    for radius, strength in ((3.3, 0.94), (2.4, 0.88), (1.6, 0.82), (0.95, 0.74)):
        face.shapes.append(Shape(disc(size * radius), *centre, paint.tint(strength)))
    face.shapes.append(frame.ground(paint.tint(0), top=bottom))
    icons.letter_disc(box.key, size, paint).draw(face, x, y)
    return face, bottom + 2 * MM * frame.scale


def _body(card: CardContent, columns: int, setter: Setter, area: Area) -> list[Block]:
    size = setter.length(18, 10)
    options = [
        Entry(icons.answer_tile(number, size), f"option_{number}", option)
        for number, option in enumerate(card.options, 1)
    ]
    return [
        gap(setter.length(3, 0), stretch=1),
        prompt_with_picture(setter, card, area, 13.5),
        gap(setter.length(9, 3), stretch=1.2),
        *marked_strips(setter, options, columns, area.width, _OPTION_GROUND),
        gap(0, stretch=0.3, most=4),
    ]


@lru_cache(maxsize=64)
def ego_back(box: SectionContent, deck_name: str, language: str, frame: Frame) -> Face:
    """The same for every card in a box, so that no card can be known from behind."""
    face, paint = Face(), Paint(box.colour)
    inner = frame.inner
    name_height = 9 * MM * frame.scale
    size = max(min(inner.width * 0.6, (inner.height - name_height) * 0.6), 1)
    x = frame.trim.width / 2
    y = frame.trim.height / 2 - name_height * (0.55 if frame.is_landscape else 0.3)
    face.shapes.append(frame.ground(paint))
    for radius, strength in ((1.42, 0.95), (1.12, 0.9), (0.86, 0.84), (0.65, 0.76)):
        face.shapes.append(Shape(disc(size * radius), x, y, paint.tint(strength)))
    icons.letter_disc(box.key, size, paint).draw(face, x - size / 2, y - size / 2)

    def name(setter: Setter, area: Area) -> list[Block]:
        text = setter.text(
            "deck_name",
            deck_name,
            Weight.BLACK,
            setter.size(12),
            area.width,
            paint=legible_on(paint),
            centre=True,
        )
        return [gap(0, stretch=2), centred(text, area.width), gap(0, stretch=1)]

    area = frame.between(y + size * 0.66, inner.y + inner.height)
    fill(face, area, [name], language, frame.scale)
    return face
