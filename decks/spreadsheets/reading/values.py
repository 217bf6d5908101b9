"""Turns a workbook's numbers, dates and errors back into the text that was typed."""

import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from django.utils.translation import gettext as _

from decks.spreadsheets.remarks import quoted
from decks.spreadsheets.table import Cell, Doubt

EXACT_DIGITS = 15
SECONDS_A_DAY = 86_400
NOT_A_CODE = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general', re.IGNORECASE)
UNIT = re.compile(r'"[^"]*[^"\s][^"]*"|\\[^\W\d]|\[\$[^-\]]|(?<!\[)[$€£]')


def boolean_cell(value: bool) -> Cell:
    return "TRUE" if value else "FALSE"


def number_text(value: float) -> str:
    """With a spreadsheet's precision, so 84 is not 84.0 and 0.1 + 0.2 is 0.3."""
    return f"{Decimal(f'{value + 0.0:.{EXACT_DIGITS}g}'):f}"


def number_cell(value: float) -> Cell:
    text = number_text(value)
    if "." in text or len(text) > EXACT_DIGITS:
        return _maybe_typed_otherwise(text)
    return text


def formatted_cell(value: float, number_format: str, epoch: datetime) -> Cell:
    """A number as its Excel format shows it, where the format tells what was typed."""
    codes, has_unit = _format_codes(number_format)
    if re.search("[dmyhs]", codes):
        return _serial_date(value, epoch)
    if "%" in codes:
        return f"{number_text(value * 100)}%"
    if re.fullmatch("00+", codes) and value.is_integer():
        return number_text(value).zfill(len(codes))
    if "?/" in codes and not value.is_integer():
        whole, part = divmod(Fraction(abs(value)).limit_denominator(999), 1)
        return ("-" if value < 0 else "") + (f"{whole} {part}" if whole else str(part))
    return _maybe_typed_otherwise(number_text(value)) if has_unit else number_cell(value)


def date_cell(value: date | time | timedelta | str) -> Cell:
    text = str(value)
    if isinstance(value, datetime):
        text = text.removesuffix(" 00:00:00")
    if not isinstance(value, str):
        text = re.sub(r"(\d:\d\d):00$", r"\1", text)
    message = _(
        "The spreadsheet has turned this cell into a date or time, read as %(text)s. "
        "If that is not what was typed, format the column as text and type it again."
    )
    return text, Doubt(message % {"text": quoted(text)})


def error_cell(text: str) -> Cell:
    message = _("The cell shows the error %(text)s. Format it as text and type it again.")
    return text or "#", Doubt(message % {"text": quoted(text)}, unusable=True)


def uncalculated_cell() -> Cell:
    message = _(
        "The cell holds a formula with no stored result. Open the file in a spreadsheet and save "
        "it, or format the cell as text and type it again."
    )
    return "=", Doubt(message, unusable=True)


def _maybe_typed_otherwise(text: str) -> Cell:
    message = _(
        "The spreadsheet holds this as a number, read as %(text)s. "
        "To print it another way, format the cell as text and type it again."
    )
    return text, Doubt(message % {"text": quoted(text)})


@lru_cache(maxsize=256)
def _format_codes(number_format: str) -> tuple[str, bool]:
    codes = NOT_A_CODE.sub("", number_format).partition(";")[0].lower()
    return codes, bool(UNIT.search(number_format))


def _serial_date(days: float, epoch: datetime) -> Cell:
    # Excel counts a 29 February 1900, which never was.
    is_before_leap_day = epoch.year == 1899 and 1 <= days < 60
    try:
        moment = epoch + timedelta(days=is_before_leap_day, seconds=round(days * SECONDS_A_DAY))
    except OverflowError:
        return date_cell(number_text(days))
    return date_cell(moment.time() if 0 <= days < 1 else moment)
