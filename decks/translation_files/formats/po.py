"""Gettext's PO format. `msgctxt` is the unit's id."""

import re
from datetime import UTC, datetime

import polib
from django.utils.translation import gettext as _

from decks.spreadsheets.remarks import UnusableFile
from decks.spreadsheets.table import MAX_ROWS
from decks.translation_files.formats.text import decode
from decks.translation_files.units import State, TranslationFile, Unit, too_many_units

CHARSET = re.compile(r"Content-Type:[^\n]*?charset=(?!CHARSET)([\w:.-]+)")
FLAGS = {
    State.OUTDATED: ["fuzzy", "outdated"],
    State.DOUBTFUL: ["fuzzy"],
    State.REVIEW: ["in-review"],
    State.APPROVED: ["approved"],
}
WHOLE_LINE = re.compile(r'(?:msg\w+(?:\[\d+\])?\s+)?"[^"\\]*(?:\\.[^"\\]*)*"')
# polib would end a line at each of these, also inside a string.
OTHER_LINE_BREAK = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")
# polib drops the last entry of a file that ends in a comment, and takes half an entry for whole.
LAST_ENTRY = '\n#~ msgid "end"\n#~ msgstr ""\n'
MAX_LINES = 15 * MAX_ROWS
MAX_ENTRY_LENGTH = 200_000


def write_po(file: TranslationFile) -> bytes:
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {
        "Project-Id-Version": file.deck,
        "PO-Revision-Date": f"{datetime.now(UTC):%Y-%m-%d %H:%M%z}",
        "Last-Translator": "",
        "Language-Team": "",
        "Language": file.target_languages[0].replace("-", "_"),
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "X-Source-Language": file.source_languages[0].replace("-", "_"),
    }
    catalogue.extend(
        polib.POEntry(
            msgctxt=unit.id,
            msgid=unit.source,
            msgstr=unit.target,
            comment="\n".join(unit.notes),
            flags=FLAGS.get(unit.state, []),
            previous_msgid=unit.earlier_source or None,
        )
        for unit in file.units
    )
    return str(catalogue).encode("utf-8")


def read_po(data: bytes) -> TranslationFile:
    text = OTHER_LINE_BREAK.sub(r"\\n", decode(data, CHARSET))
    if text.count("\nmsgid ") > MAX_ROWS + 1 or text.count("\n") > MAX_LINES:
        raise too_many_units()
    lines = _checked_lines(text)
    try:
        catalogue = polib.pofile("\n".join(lines) + LAST_ENTRY, encoding="utf-8")
    except OSError as error:
        found = re.search(r"\(line (\d+)\)", str(error))
        raise _damaged(min(int(found[1]), len(lines)) if found else 1) from error
    header = {name.casefold(): value for name, value in catalogue.metadata.items()}
    return TranslationFile(
        deck=header.get("project-id-version", ""),
        source_languages=_listed(header.get("x-source-language")),
        target_languages=_listed(header.get("language")),
        units=[_unit(entry) for entry in catalogue if entry.msgid and not entry.obsolete],
    )


def _checked_lines(text: str) -> list[str]:
    """polib takes a string with no closing quote for whole, and crawls through a huge entry."""
    lines = [line.strip() for line in text.split("\n")]
    entry_length = 0
    for index, line in enumerate(lines):
        if line.startswith("#") and not line.startswith(("#,", "#~")):
            lines[index] = ""
            continue
        entry_length = len(line) + (0 if line.startswith(("msgid", "#~ msgid")) else entry_length)
        if entry_length > MAX_ENTRY_LENGTH:
            message = _("The text at line %(line)d is far past the limit of 4,000 characters.")
            raise UnusableFile(message % {"line": index + 1})
        if line and not line.startswith("#") and not WHOLE_LINE.fullmatch(line):
            raise _damaged(index + 1)
    return lines


def _unit(entry: polib.POEntry) -> Unit:
    states = (state for state, flags in FLAGS.items() if set(flags) <= set(entry.flags))
    target = entry.msgstr or entry.msgstr_plural.get(0, "")
    return Unit(
        id=(entry.msgctxt or "").strip(),
        source=entry.msgid,
        target=target,
        state=next(states, State.TRANSLATED if target else State.NEW),
        row=entry.linenum or 1,
    )


def _listed(language: str | None) -> list[str]:
    return [language] if language else []


def _damaged(line: int) -> UnusableFile:
    message = _("The PO file is damaged or cut short at line %(line)d. Check the quotation marks.")
    return UnusableFile(message % {"line": line})
