"""Reads OpenDocument spreadsheets."""

import re

from decks.spreadsheets.reading import values
from decks.spreadsheets.reading.archive import (
    MAX_CELL_LENGTH,
    Archive,
    Attributes,
    Walker,
    password_protected,
)
from decks.spreadsheets.reading.decoding import not_a_spreadsheet
from decks.spreadsheets.remarks import UnusableFile
from decks.spreadsheets.table import (
    MAX_COLUMNS,
    MAX_ROWS,
    Cell,
    Table,
    too_many_columns,
    too_many_rows,
)

MANIFEST = "META-INF/manifest.xml"
CELLS = ("table-cell", "covered-table-cell")
# Comments and drawings sit inside a cell without being its text.
ASIDES = ("annotation", "frame", "custom-shape", "shapes")
OUTSIDE = ("spreadsheet", "style", "table-properties", "table")
WHITESPACE = {"line-break": "\n", "tab": "\t"}
PLAIN_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")


class OdsWorkbook:
    """All sheets are in one part, so the last one read is kept, and the names come with it.

    The first walk reads the first sheet. If that is refused, the refusal
    waits until the sheet is asked for.
    """

    def __init__(self, archive: Archive) -> None:
        if MANIFEST in archive and archive.elements(MANIFEST, "encryption-data"):
            raise password_protected()
        self._archive = archive
        self._last = self._walk(None)
        if not self._last.is_spreadsheet:
            raise not_a_spreadsheet()
        self.sheets = self._last.sheets

    def read(self, sheet: str) -> Table:
        if self._last.table.sheet != sheet:
            self._last = self._walk(sheet)
        if self._last.refusal:
            raise self._last.refusal
        return self._last.table

    def _walk(self, sheet: str | None) -> "ContentWalker":
        walker = ContentWalker(sheet)
        self._archive.walk("content.xml", walker)
        return walker


class ContentWalker(Walker):
    """Reads the named sheet, or else the first."""

    def __init__(self, wanted: str | None) -> None:
        super().__init__()
        self.sheets: dict[str, bool] = {}
        self.table = Table()
        self.is_spreadsheet = False
        self.refusal: UnusableFile | None = None
        self._wanted = wanted
        self._is_reading = False
        self._style = ""
        self._hidden_styles: set[str] = set()
        self._row, self._column, self._row_repeats = 1, 1, 1
        self._aside_depth = self._paragraphs = 0
        self._cell: Attributes = {}
        self._cells: list[tuple[int, Cell]] = []
        self._merged: list[tuple[int, int, int]] = []

    def hear(self, text: str) -> None:
        try:
            super().hear(text)
        except UnusableFile as refusal:
            self._give_up_sheet(refusal)

    def end(self, name: str) -> None:
        try:
            self._end(self.names[name])
        except UnusableFile as refusal:
            self._give_up_sheet(refusal)

    def start(self, name: str, attributes: Attributes) -> None:
        name = self.names[name]
        if self._aside_depth or name in ASIDES:
            self._aside_depth += 1
            self.listening = False
            return
        if not self._is_reading and name not in OUTSIDE:
            return
        # LibreOffice adds a second value-type, which alone can say "error". The later one wins.
        attributes = {self.names[key]: value for key, value in attributes.items()}
        if not self._is_reading:
            self._start_outside(name, attributes)
        elif name in CELLS:
            self._cell, self._paragraphs = attributes, 0
        elif name == "p":
            self.listening = True
            self.hear("\n" if self._paragraphs else "")
            self._paragraphs += 1
        elif name == "table-row":
            self._column, self._row_repeats = 1, int(attributes.get("number-rows-repeated", 1))
        elif name == "s":
            self.hear(" " * min(int(attributes.get("c", 1)), MAX_CELL_LENGTH))
        elif name in WHITESPACE:
            self.hear(WHITESPACE[name])

    def _give_up_sheet(self, refusal: UnusableFile) -> None:
        if self._wanted:
            raise refusal
        self.refusal, self._is_reading, self.listening = refusal, False, False
        self.table = Table(self.table.sheet)

    def _end(self, name: str) -> None:
        if self._aside_depth:
            self._aside_depth -= 1
        elif not self._is_reading:
            return
        elif name == "p":
            self.listening = False
        elif name in CELLS:
            self._end_cell(is_covered=name != "table-cell")
        elif name == "table-row":
            self._end_row()
        elif name == "table":
            self._is_reading = False
            for merged in self._merged:
                self.table.fill_merged(*merged)

    def _start_outside(self, name: str, attributes: Attributes) -> None:
        if name == "spreadsheet":
            self.is_spreadsheet = True
        elif name == "style":
            self._style = attributes.get("name", "")
        elif name == "table-properties" and attributes.get("display") == "false":
            self._hidden_styles.add(self._style)
        elif name == "table":
            sheet = attributes.get("name") or str(len(self.sheets) + 1)
            self.sheets[sheet] = attributes.get("style-name") not in self._hidden_styles
            if self._wanted in (None, sheet) and not self.table.sheet:
                self.table.sheet, self._is_reading = sheet, True

    def _end_row(self) -> None:
        if self._cells:
            if self._row_repeats > MAX_ROWS:
                raise too_many_rows()
            for number in range(self._row, self._row + self._row_repeats):
                self.table.add_row(number, self._cells)
        self._row, self._cells = self._row + self._row_repeats, []

    def _end_cell(self, *, is_covered: bool) -> None:
        repeats = int(self._cell.get("number-columns-repeated", 1))
        cell = _value(self._cell, self.take_text().strip())
        if cell and not is_covered:
            if len(self._cells) + repeats > MAX_COLUMNS:
                raise too_many_columns()
            self._cells += [(self._column + step, cell) for step in range(repeats)]
            if (span := int(self._cell.get("number-rows-spanned", 1))) > 1:
                self._merged.append((self._column, self._row, self._row + span - 1))
        self._column += repeats


def _value(cell: Attributes, shown: str) -> Cell:
    kind = cell.get("value-type", "string")
    if kind == "error":
        return values.error_cell(shown)
    if kind == "boolean":
        return values.boolean_cell(cell["boolean-value"].lower() in ("true", "1"))
    if kind in ("date", "time"):
        return values.date_cell(shown or cell[f"{kind}-value"])
    if kind in ("float", "percentage", "currency"):
        return _number(float(cell["value"]), shown, kind)
    return shown or cell.get("string-value", "").strip()


def _number(value: float, shown: str, kind: str) -> Cell:
    """The file also holds the number as it was shown, with its decimal comma or leading zeros."""
    if kind == "percentage":
        return shown or f"{values.number_text(value * 100)}%"
    if shown and (kind == "currency" or "/" in shown):
        return shown
    is_exact = PLAIN_NUMBER.fullmatch(shown) and float(shown.replace(",", ".")) == value
    if is_exact and (shown.isdigit() or not value.is_integer()):
        return shown
    return values.number_cell(value)
