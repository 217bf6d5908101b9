"""Runs the two commands, and edits their files as a translator's own tools would."""

import io
import json
from dataclasses import dataclass
from pathlib import Path

import polib
import xlsxwriter
from django.core.management import CommandError, call_command
from lxml import etree
from python_calamine import CalamineWorkbook

from tests.builders import open_edit

FORMATS = ("1.2", "2.0", "po", "xlsx")


def export(deck, folder, kind, language="da", *options):
    is_xliff = kind[0].isdigit()
    path = Path(folder) / f"{deck.slug}.{'xlf' if is_xliff else kind}"
    arguments = [deck.slug, "--language", language, "--output", str(path), *options]
    arguments += ["--xliff", kind] if is_xliff else []
    call_command("export_translations", *arguments, stdout=io.StringIO())
    return path


@dataclass
class Report:
    json: dict
    is_refused: bool

    @property
    def counts(self):
        return tuple(self.json[name] for name in ("created", "updated", "unchanged"))

    def said(self, name):
        return " ".join(remark["message"] for remark in self.json[name])


def bring_back(deck, path, *options):
    output, is_refused = io.StringIO(), False
    try:
        arguments = str(path), "--deck", deck.slug, "--json", *options
        call_command("import_translations", *arguments, stdout=output)
    except CommandError:
        is_refused = True
    return Report(json.loads(output.getvalue()), is_refused)


def text_of(card, language="da"):
    return open_edit(card).after.texts.get(language)


def fill(path, targets, *, state=None):
    """Sets the target of each source in `targets`. `state` is None, "done" or "doubtful"."""
    {".xlf": _fill_xliff, ".po": _fill_po, ".xlsx": _fill_xlsx}[path.suffix](path, targets, state)
    return path


def sheet_rows(path):
    return (
        CalamineWorkbook.from_filelike(io.BytesIO(path.read_bytes()))
        .get_sheet_by_index(0)
        .to_python()
    )


def write_sheet(path, rows):
    with xlsxwriter.Workbook(path) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)


def _fill_xliff(path, targets, state):
    tree = etree.parse(path)
    is_old = tree.getroot().get("version") == "1.2"
    for source in tree.iter("{*}source"):
        if source.text not in targets:
            continue
        target = source.getnext()
        target.text = targets[source.text]
        holder = target if is_old else source.getparent()
        if state:
            holder.attrib.clear()
            holder.set("state", "translated")
        if state == "doubtful" and is_old:
            holder.set("state", "needs-review-translation")
        elif state == "doubtful":
            holder.set("subState", "tool:needs-review")
    tree.write(path, encoding="utf-8", xml_declaration=True)


def _fill_po(path, targets, state):
    catalogue = polib.pofile(str(path))
    for entry in catalogue:
        if entry.msgid in targets:
            entry.msgstr = targets[entry.msgid]
            entry.flags = {None: entry.flags, "done": [], "doubtful": ["fuzzy"]}[state]
    catalogue.save()


def _fill_xlsx(path, targets, state):
    rows = sheet_rows(path)
    for row in rows[1:]:
        if row[1] in targets:
            row[2] = targets[row[1]]
            row[3] = {None: row[3], "done": "translated", "doubtful": "needs work"}[state]
    write_sheet(path, rows)
