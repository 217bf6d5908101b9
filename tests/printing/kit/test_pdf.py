"""The kit's file, as poppler sees it."""

import re
import statistics

import pytest
from django.utils import translation
from PIL import Image, ImageChops

from decks.content import CardFormat, Colour, Design, Theme
from printing.kit.assembly import kit_remarks, kit_sheets
from printing.options import PAPERS, Options
from tests.printing.kit.decks import ego, hjernevrider, within, words


@pytest.fixture
def rasters(run, tmp_path):
    def render(path, pixels_per_mm, *arguments):
        run("pdftoppm", "-r", pixels_per_mm * 25.4, "-gray", *arguments, path, tmp_path / "page")
        files = sorted(tmp_path.glob("page-*.pgm"))
        images = [Image.open(file).copy() for file in files]
        for file in files:
            file.unlink()
        return images

    return render


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("cards", [ego(each=80), hjernevrider(each=70)])
def test_nothing_is_within_5_mm_of_the_edge(cards, paper, print_pdf, rasters):
    width, height = PAPERS[paper]
    pages = rasters(print_pdf(cards, "kit", options=Options(paper=paper, seats=3)), 2)
    assert len(pages) > 5
    for page in pages:
        assert page.size == pytest.approx((2 * width, 2 * height), abs=1.1)
        left, top, right, bottom = ImageChops.invert(page).getbbox()
        assert min(left, top, page.width - right, page.height - bottom) >= 2 * 5


@pytest.mark.parametrize(
    ("cards", "name", "count"),
    [
        (ego(), "answer back", 8),
        (hjernevrider(), "bet back", 4),
        (hjernevrider(), "match back", 10),
    ],
)
def test_backs_are_identical(cards, name, count, print_pdf, rasters):
    options = Options(seats=2)
    path, backs = print_pdf(cards, "kit", options=options), []
    for number, sheet in enumerate(kit_sheets(cards, options), 1):
        if areas := [p.area.grown(-1) for p in within(sheet) if p.drawing.name == name]:
            [page] = rasters(path, 4, "-f", number, "-l", number)
            backs += [page.crop([4 * v for v in (x, y, x + w, y + h)]) for x, y, w, h in areas]
    assert len(backs) == count
    assert backs[0].getextrema()[0] < 80
    # Smoothing differs a little with the position on the page.
    assert max(ImageChops.difference(backs[0], back).getextrema()[1] for back in backs) < 40


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        (ego(language="en"), ["How to play Ego", "Our rulings", "The pool", "0.35 mm"]),
        (ego(language="da"), ["Sådan spiller I Ego", "Vores afgørelser", "Jetoner", "0,35 mm"]),
        (ego(language="nb"), ["Slik spiller dere Ego", "Potten", "Sjetonger", "3 kort"]),
        (hjernevrider(language="da"), ["Celletank", "Tror ikke", "Matchbrikker", "Friday night"]),
        (hjernevrider(language="nb"), ["alle-mot-alle", "Satsemarkører", "Matchebrikker"]),
        (hjernevrider(language="de"), ["How to play Hjernevrider", "Don’t believe"]),
    ],
)
def test_the_wording_follows_the_cards_and_not_the_user(cards, expected, print_pdf, page_texts):
    with translation.override("nb" if cards[0].language == "da" else "da"):
        text = " ".join(page_texts(print_pdf(cards, "kit")))
    assert [phrase for phrase in expected if phrase not in text] == []


@pytest.mark.parametrize("language", ["en", "da", "nb", "de"])
@pytest.mark.parametrize("deck", [ego, hjernevrider])
def test_the_rules_stay_easy_to_read_on_the_shorter_paper(deck, language):
    rules = kit_sheets(deck(language=language), Options(paper="letter"))[1]
    sizes = [run.size for run in rules.face.runs]
    assert statistics.median(sizes) >= 9


def test_the_contents_name_the_pages_that_the_parts_are_on(print_pdf, page_texts):
    cards = hjernevrider()
    pages = page_texts(print_pdf(cards, "kit"))
    contents = words(kit_sheets(cards, Options())[0])
    for count, title in ((92, "Brain cells"), (8, "Bet markers"), (1, "Card box")):
        number = re.search(rf"{count} {title} Page (\d+)", contents)[1]
        assert title in pages[int(number) - 1]


def test_remarks_say_where_the_kit_falls_short():
    assert kit_remarks(ego(language="da"), Options()) == []
    cards = ego(language="de", design=Design("Large", CardFormat(190, 190)))
    wording, box = kit_remarks(cards, Options())
    assert wording == "Deckwright has no kit in German, so the kit’s wording is in English."
    assert "no card box" in box
    first_page = words(kit_sheets(cards, Options())[0])
    assert f"{wording} {box}" in first_page
    assert "Card box" not in first_page


def test_a_theme_gives_its_colour_and_logo(print_pdf, store_picture, run):
    logo = store_picture(Image.new("RGB", (300, 100), "red"), "logo.png")
    cards = ego(design=Design("Ours", theme=Theme(colour=Colour("#7a1030"), logo=logo)))
    cover = kit_sheets(cards, Options())[0].contents[0].drawing
    assert cover.face.shapes[0].paint.colour.screen == "#7a1030"
    assert run("pdfimages", "-list", print_pdf(cards, "kit")).count(" rgb ") == 3
