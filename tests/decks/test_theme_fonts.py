import io

import pytest
from django.core.files.storage import default_storage

from decks.themes import UnusableFont, store_font
from tests.theme_files import font, logo, patched


def licensed(flags):
    return patched(font(), b"OS/2", 8, flags.to_bytes(2))


REFUSED = {
    "empty": (b"", "not a TrueType font"),
    "picture": (logo(), "not a TrueType font"),
    "web font": (b"wOF2" + font()[4:], "web font"),
    "collection": (b"ttcf" + font()[4:], "collection"),
    "archive": (b"PK\3\4" + font(), "Unpack it"),
    "CFF": (b"OTTO" + font()[4:].replace(b"glyf", b"CFF ", 1), "PostScript"),
    "variable": (font().replace(b"post", b"fvar", 1), "variable font"),
    "colour": (font().replace(b"post", b"COLR", 1), "colour font"),
    "header alone": (font()[:20], "damaged"),
    "cut short": (font()[:-500], "damaged"),
    "no widths": (font().replace(b"hmtx", b"hmty", 1), "damaged"),
    "no outlines": (patched(font(), b"loca", 0, bytes(190)), "damaged"),
    "no letters": (font(characters="123"), "no letters"),
    "restricted": (licensed(0x2), "forbids embedding it"),
    "bitmaps only": (licensed(0x208), "forbids embedding it"),
    "no subsetting": (licensed(0x100), "only the letters in use"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_the_cause_and_stores_nothing(case):
    program, cause = REFUSED[case]
    with pytest.raises(UnusableFont, match=cause):
        store_font(io.BytesIO(program))
    assert not default_storage.exists("fonts")


@pytest.mark.parametrize("flags", [0x0, 0x4, 0x8, 0x6])
def test_a_font_that_may_be_embedded_is_taken(flags):
    assert store_font(io.BytesIO(licensed(flags))).title == "DejaVu Sans"


def test_a_font_is_stored_once_and_mended_by_a_new_upload(settings):
    stored = store_font(io.BytesIO(font()))
    (settings.MEDIA_ROOT / stored.name).write_bytes(b"half")
    assert store_font(io.BytesIO(font())) == stored
    assert [path.read_bytes() for path in (settings.MEDIA_ROOT / "fonts").iterdir()] == [font()]
