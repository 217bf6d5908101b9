from decks.spreadsheets.reading.delimited import read_delimited
from decks.spreadsheets.table import Table


def read_table(
    data: bytes, file_name: str, sheet: str | None = None, *, encoding: str | None = None
) -> Table:
    return read_delimited(data, encoding)
