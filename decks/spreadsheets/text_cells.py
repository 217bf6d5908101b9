"""Writes text into a workbook so that it stays that very text."""

import re

from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

# In text cells, what someone types later stays as typed too.
TEXT_STYLE = {"num_format": "@", "text_wrap": True, "valign": "top"}
HEADING_STYLE = {"bold": True, "bottom": 1, "bg_color": "#e8ecf4"}
# XlsxWriter takes the first for its own markup and half escapes the second. Written as one run
# a character, both come out right.
MISWRITTEN = re.compile(r"\A<r>.*</r>\Z|(?:_x[0-9A-Fa-f]{4}){2}_", re.DOTALL)


def write_text(sheet: Worksheet, row: int, column: int, text: str, style: Format) -> None:
    if MISWRITTEN.search(text):
        sheet.write_rich_string(row, column, *text, style)
    else:
        sheet.write_string(row, column, text, style)
