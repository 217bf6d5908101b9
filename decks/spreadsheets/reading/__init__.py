"""Reads a file's bytes as a `Table`."""

from decks.spreadsheets.reading.files import read_table, sheet_names

__all__ = ["read_table", "sheet_names"]
