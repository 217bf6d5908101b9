import csv
import io
import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from decks.spreadsheets import UnusableFile, read_table
from decks.spreadsheets.formulas import guard, unguard

ROWS = [
    ["Spørgsmål", "Kategori", "Svar"],
    ['Hvem sagde "øf"; og hvornår, præcis?', "Dyr på gården", "Grisen\ni går"],
    ["Hvad er Bonds nummer?", "Film", "007"],
]
CARDS = [(prompt, category, answer) for prompt, category, answer in ROWS[1:]]


def written(rows=ROWS, **dialect):
    output = io.StringIO()
    csv.writer(output, **dialect).writerows(rows)
    return output.getvalue()


def grid(data, **choices):
    table = read_table(data, "cards.csv", **choices)
    return [[table.text(row, column) for column in table.columns] for row in table.rows]


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac_roman", "cp850"],
)
def test_encodings_and_delimiters(encoding, delimiter):
    assert grid(written(delimiter=delimiter).encode(encoding)) == ROWS


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\r\n" + written(delimiter=";"),
        written(quoting=csv.QUOTE_ALL, lineterminator="\r"),
        written(lineterminator="\r\r\n"),
        written().rstrip(),
        "Spørgsmål\n\nLavet af Åse, 2024\n" + written(delimiter=";"),
        written([["", *row, "", ""] for row in ROWS]),
        written([[cell.upper() for cell in ROWS[0]], [], ["", "", ""], *ROWS[1:]]),
        written() + ",,\n" * 1_000_000,
        unicodedata.normalize("NFD", written()),
    ],
    ids=["sep", "cr", "crcrlf", "no-end", "titles", "padded", "upper", "million-empty", "nfd"],
)
def test_gives_the_same_cards_as_a_clean_file(run_import, exported, text):
    assert run_import(text)["status"] == 0
    assert exported("prompt", "category", "answer") == CARDS


def test_rows_are_numbered_as_a_spreadsheet_does():
    table = read_table(b'title\n\nprompt,answer\n"a\nb",c\n,\n\r\nd,e', "cards.csv")
    assert [row.number for row in table.rows] == [1, 3, 4, 7]


def test_an_unquoted_tsv_keeps_its_quotes():
    assert grid(b'prompt\tanswer\n"Help" is by?\tThem')[1] == ['"Help" is by?', "Them"]


def test_an_unclosed_quote_swallows_no_rows(run_import):
    report = run_import('prompt,answer\n"Open,a\nTwo,b\n"Three, too",c\n', "--skip-errors")
    assert (report["created"], [error["row"] for error in report["errors"]]) == (2, [2])
    assert "quotes" in report["errors"][0]["message"]


def test_other_alphabets_need_their_encoding_named():
    data = "prompt,answer\nКакая столица России?,Москва".encode("cp1251")
    with pytest.raises(UnusableFile, match="--encoding"):
        grid(data)
    assert grid(data, encoding="windows-1251")[1][1] == "Москва"
    with pytest.raises(UnusableFile, match="no encoding"):
        grid(data, encoding="hex")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "empty"),
        (lambda: "prompt,answer\nÅ?,ø\n".encode() + "Æ?,å".encode("cp1252"), "Line 3"),
        (lambda: bytes(range(256)) * 9, "damaged"),
        (lambda: b"%PDF-1.7\n", "not a CSV"),
        (lambda: b" " * (50 * 1024 * 1024 + 1), "50 MB"),
        (lambda: b"prompt\n" + b"a\n" * 200_001, "200,000 rows"),
        (lambda: b"a," * 201, "200 columns"),
        (lambda: b"ab," * 1_000_000, "200 columns"),
    ],
)
def test_refusals_name_the_cause(make, message):
    with pytest.raises(UnusableFile, match=message):
        read_table(make(), "cards.csv")


def test_the_limits_themselves_are_allowed():
    assert len(read_table(b"prompt\n" + b"a\n" * 200_000, "cards.csv").rows) == 200_001
    assert len(read_table(b"a,," * 200, "cards.csv").columns) == 200


@given(st.text("'=+-@a1 "))
def test_guarded_text_never_runs_and_comes_back(text):
    assert not guard(text).startswith(("=", "+", "-", "@"))
    assert unguard(guard(text)) == text


def test_csv_spectrum(shared_file):
    folder = shared_file("formats/csv-spectrum")
    samples = sorted(folder.glob("csvs/*.csv"))
    assert samples
    for sample in samples:
        expected = json.loads((folder / "json" / f"{sample.stem}.json").read_bytes())
        header, *rows = grid(sample.read_bytes())
        assert [dict(zip(header, row, strict=True)) for row in rows] == expected, sample.name
