import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops

from decks.content import CardFormat
from printing.presets import PRESETS
from printing.report import PrintRefused
from printing.typesetting.faces import MM
from printing.typesetting.layout import typeset
from tests.printing import samples
from tests.printing.samples import FORMATS, card, in_format


@given(st.sampled_from(FORMATS), st.integers(1, 20))
def test_every_back_lies_behind_its_front(card_format, count):
    layouts = [typeset(in_format(card(code=str(n)), card_format)) for n in range(count)]
    pages = list(PRESETS["home-a4"].imposition.pages(layouts, layouts[0].frame))
    pairs = [
        pair
        for fronts, backs in zip(pages[::2], pages[1::2], strict=True)
        for pair in zip(fronts.placements, backs.placements, strict=True)
    ]
    for layout, (front, back) in zip(layouts, pairs, strict=True):
        assert front.face is layout.front
        assert back.face is layout.back
        x, y, width, height = front.trim
        assert back.trim == pytest.approx((210 * MM - x - width, y, width, height))
        assert back.degrees == -front.degrees


@pytest.mark.parametrize("card_format", [CardFormat(63, 88), CardFormat(88, 63)])
def test_poppler_finds_each_answer_behind_its_question(print_pdf, run, card_format):
    cards = [in_format(card(f"Q{n}", answer=f"A{n}"), card_format) for n in range(11)]
    sheets = run("pdftotext", "-bbox", print_pdf(cards, "home-a4"), "-").split("<page ")[1:]
    places = {
        word: (page, (float(x) / MM - 10.5) // 63, (float(y) / MM - 16.5) // 88)
        for page, sheet in enumerate(sheets)
        for x, y, word in re.findall(r'xMin="(.+?)" yMin="(.+?)".*>([QA]\d+)<', sheet)
    }
    assert len(sheets) == 4
    for n in range(11):
        sheet, row, column = n // 9, n % 9 // 3, n % 3
        assert places[f"Q{n}"] == (2 * sheet, column, row)
        assert places[f"A{n}"] == (2 * sheet + 1, 2 - column, row)


def test_colour_bleeds_round_the_grid_and_the_margin_stays_white(print_pdf, run, tmp_path):
    path = print_pdf([replace(samples.EGO, code=str(n)) for n in range(9)], "home-a4")
    run("pdftoppm", "-r", "254", "-gray", path, tmp_path / "page")
    fronts, backs = (ImageChops.invert(Image.open(tmp_path / f"page-{n}.pgm")) for n in (1, 2))
    # Ten pixels make a millimetre.
    assert backs.getbbox() == pytest.approx((75, 135, 2025, 2835), abs=2)
    assert fronts.getbbox() == pytest.approx((50, 50, 2050, 2920), abs=2)
    # A cross between four cards is still there when the margins have been cut off.
    assert fronts.crop((730, 1035, 740, 1040)).getextrema()[1] > 200


def test_a_card_that_is_larger_than_the_paper_is_refused(print_pdf):
    with pytest.raises(PrintRefused, match="too large for this paper"):
        print_pdf([in_format(card(), CardFormat(200, 290))], "home-a4")
