import pytest
from hypothesis import given
from hypothesis import strategies as st

from printing.typesetting.lines import Hyphenate, break_lines
from printing.typesetting.typefaces import Weight, main_font
from printing.typesetting.words import PAIRWISE_CHARACTERS, shape_text, shape_word


def lines(text, measure, language="en", hyphenate=Hyphenate.WHERE_IT_HELPS):
    return [
        " ".join("".join(glyph.text for glyph in word.glyphs) for word in line.words)
        for line in break_lines(text, Weight.REGULAR, measure, language, hyphenate)
    ]


def shape(text):
    return shape_word(text, Weight.REGULAR)


def test_pairs_are_kerned():
    assert shape("AV").width < shape("A").width + shape("V").width - 0.03


def test_no_ligature_hides_a_letter():
    assert [glyph.text for glyph in shape("fifty").glyphs] == list("fifty")


def test_only_what_lato_lacks_comes_from_the_fallback_font():
    assert [glyph.font.name for glyph in shape("A♠").glyphs] == ["Lato-Regular", "DejaVuSans"]


@pytest.mark.parametrize("text", ["Ærø", "čáŋđŧ", "Ωμέγα", "Київ", "H₂O", "≤≠√", "★♥\ufe0f", "q̊"])
def test_printable_text_lacks_nothing(text):
    assert shape(text).missing == ""


@pytest.mark.parametrize(
    ("text", "missing"),
    [("a漢b", "漢"), ("שלום", "שלום"), ("خير", "خير"), ("ລາວ", "ລາວ"), ("a\x07", "\x07")],
)
def test_what_cannot_be_set_properly_is_reported(text, missing):
    assert shape(text).missing == missing


def test_a_decomposed_letter_keeps_its_ring():
    assert lines("Pa\u030a", 20) == ["På"]


def test_typed_line_breaks_are_kept():
    assert lines("one\r\n\ntwo  three\tfour", 40) == ["one", "", "two three four"]


def test_a_no_break_space_holds_words_together():
    assert lines("about 10 km", 4.5) == ["about 10", "km"]
    assert lines("about 10\u00a0km", 4.5) == ["about", "10 km"]


def test_a_soft_hyphen_shows_only_where_the_line_breaks():
    assert lines("a tea\u00adspoonful", 20) == ["a teaspoonful"]
    assert lines("a tea\u00adspoonful", 5.6, hyphenate=Hyphenate.NEVER) == ["a tea-", "spoonful"]


@pytest.mark.parametrize(
    ("language", "word", "measure", "expected"),
    [
        ("en", "encyclopaedia", 5, ["encyclo-", "paedia"]),
        ("da", "folketingsvalget", 5.6, ["folketings-", "valget"]),
        ("de-AT", "Donaudampfer", 4, ["Donau-", "dampfer"]),
    ],
)
def test_a_long_word_is_divided_as_its_language_allows(language, word, measure, expected):
    assert lines(word, measure, language) == expected


def test_a_well_filled_line_is_not_hyphenated():
    text = "this line is nearly quite full encyclopaedia"
    assert lines(text, 16) == ["this line is nearly quite full", "encyclopaedia"]
    assert lines(text, 16, hyphenate=Hyphenate.WHEREVER_POSSIBLE)[0].endswith("-")


def test_a_word_with_a_hyphen_breaks_there_first():
    assert lines("Bosnia-Herzegovina", 7) == ["Bosnia-", "Herzegovina"]


def test_a_language_without_patterns_leaves_words_whole():
    assert lines("davvisámegiella", 3, "se") == ["davvisámegiella"]


@pytest.mark.parametrize("weight", Weight)
@given(st.text(PAIRWISE_CHARACTERS, max_size=60))
def test_a_word_put_together_from_pairs_is_what_harfbuzz_makes_of_it(weight, text):
    assert list(shape_word(text, weight).glyphs) == shape_text(text, main_font(weight))
