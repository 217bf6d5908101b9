import re
from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from decks.content import CardFormat
from printing.options import Options
from printing.report import PrintRefused
from printing.typesetting.faces import MM
from tests.printing import samples
from tests.printing.samples import card, in_format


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


@pytest.mark.parametrize("resolution", ["100", "110", "150"])
def test_no_hairline_runs_down_from_an_ego_cards_band(print_pdf, run, tmp_path, resolution):
    path = print_pdf([replace(samples.EGO, code=str(n)) for n in range(3)], "home-a4")
    run("pdftoppm", "-r", resolution, "-gray", "-singlefile", path, tmp_path / "page")
    page, per_mm = Image.open(tmp_path / "page.pgm"), int(resolution) / 25.4
    for edge in (7.5, 73.5, 136.5):
        strip = [round(mm * per_mm) for mm in (edge - 1, 33, edge + 1, 50)]
        assert page.crop(strip).getextrema() == (255, 255)


def test_a_card_that_is_larger_than_the_paper_is_refused(print_pdf):
    with pytest.raises(PrintRefused, match="too large for this paper"):
        print_pdf([in_format(card(), CardFormat(200, 290))], "home-a4")


def words_by_page(run, path):
    """Each page's words, with the millimetres from the top left to their own top left."""
    return [
        {
            word: (float(x) / MM, float(y) / MM)
            for x, y, word in re.findall(r'xMin="(.+?)" yMin="(.+?)".*>(.+)</word>', page)
        }
        for page in run("pdftotext", "-bbox", path, "-").split("<page ")[1:]
    ]


def quiz(count):
    return [card(f"Q{n}", code=f"C{n}", answer=f"A{n}") for n in range(count)]


def numbered(page, letter):
    return sorted(int(word[1:]) for word in page if re.fullmatch(rf"{letter}\d+", word))


@pytest.mark.parametrize(
    ("preset", "options", "per_sheet"),
    [
        ("home-a4", {}, 9),
        ("home-letter", {}, 9),
        ("home-a4", {"gutters": True}, 8),
        ("home-letter", {"gutters": True}, 6),
        ("home-fold", {}, 4),
        ("sra3", {}, 18),
    ],
)
def test_how_many_cards_a_sheet_holds(print_pdf, run, preset, options, per_sheet):
    pages = words_by_page(run, print_pdf(quiz(20), preset, options=Options(**options)))
    assert numbered(pages[0], "Q") == list(range(per_sheet))
    assert numbered(pages[preset != "home-fold"], "A") == list(range(per_sheet))


def test_hand_feeding_puts_all_fronts_first(print_pdf, run):
    path = print_pdf(quiz(10), "home-a4", options=Options(fronts_then_backs=True))
    pages = words_by_page(run, path)
    assert [numbered(page, "Q") for page in pages] == [list(range(9)), [9], [], []]
    assert [numbered(page, "A") for page in pages] == [[], [], list(range(9)), [9]]
    assert b"/Duplex" not in path.read_bytes()


def test_an_offset_moves_only_the_backs(print_pdf, run):
    before = words_by_page(run, print_pdf(quiz(2), "home-a4"))
    options = Options(back_offset_x=1.5, back_offset_y=-2)
    after = words_by_page(run, print_pdf(quiz(2), "home-a4", options=options))
    assert after[0] == before[0]
    x, y = before[1]["A1"]
    assert after[1]["A1"] == pytest.approx((x + 1.5, y - 2), abs=0.01)


def test_the_cut_piles_stack_up_in_order(print_pdf, run):
    pages = words_by_page(run, print_pdf(quiz(40), "sra3", options=Options(cut_and_stack=True)))
    piles = {}
    for page in pages[::2]:
        for number in numbered(page, "Q"):
            x, y = page[f"Q{number}"]
            piles.setdefault(((y - 18) // 69, (x - 19) // 94), []).append(number)
    assert [number for place in sorted(piles) for number in piles[place]] == list(range(40))


def test_the_slug_names_job_sheet_and_side(print_pdf, page_texts):
    pages = page_texts(print_pdf(quiz(19), "sra3"))
    slugs = ["1 · front", "1 · back", "2 · front", "2 · back"]
    for page, slug in zip(pages, slugs, strict=True):
        assert f"Friday night · en · sheet {slug}" in page


def test_low_ink_leaves_the_backs_nearly_bare(print_pdf, run, tmp_path):
    def ink(**options):
        path = print_pdf([samples.EGO], "home-a4", options=Options(**options))
        run("pdftoppm", "-r", "30", "-gray", path, tmp_path / "page")
        return sum(ImageChops.invert(Image.open(tmp_path / "page-2.pgm")).tobytes())

    assert ink(low_ink=True) < ink() / 5
