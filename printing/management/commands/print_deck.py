import secrets
import shutil
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import IO, Any

from django.utils import timezone
from django.utils.translation import gettext as _

from decks.commandline import DeckwrightCommand
from decks.editions import find_source
from decks.errors import Refusal
from decks.selection import find_deck
from printing.presets import PRESETS
from printing.print_run import Order, print_deck, print_edition
from printing.report import CardError, PrintRefused, Report

_CARDS_BETWEEN_UPDATES = 50


class Command(DeckwrightCommand):
    help = "Print a deck's approved cards, or an edition, to a PDF, in order of code."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("deck", metavar="DECK", help="the deck's short name")
        parser.add_argument("--preset", required=True, choices=PRESETS, help="the kind of file")
        parser.add_argument("--output", required=True, type=Path, metavar="PATH")
        parser.add_argument("--language", metavar="L", help="default: the deck's source language")
        parser.add_argument("--edition", metavar="NAME", help="default: the cards approved now")
        parser.add_argument(
            "--draft", action="store_true", help="add unapproved cards, and a watermark"
        )
        parser.add_argument(
            "--skip-errors", action="store_true", help="leave out cards that cannot be printed"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        deck = find_deck(options["deck"])
        language, edition = find_source(deck, options["language"], options["edition"])
        output: Path = options["output"]
        _check_destination(output)
        order = Order(
            PRESETS[options["preset"]], timezone.now(), options["draft"], options["skip_errors"]
        )
        # A nameless file, which the system removes however this process ends.
        with tempfile.TemporaryFile() as file:
            try:
                if edition:
                    report = print_edition(edition, order, file, self._progress)
                else:
                    report = print_deck(deck, language, order, file, self._progress)
            except PrintRefused as refusal:
                self.show_progress(0, 0)
                self._explain(refusal.report)
                if refusal.report.errors and refusal.report.cards:
                    hint = _("Mend them, or leave them out with --skip-errors.")
                    raise Refusal(f"{refusal} {hint}") from refusal
                raise
            _deliver(file, output)
        self._explain(report)
        self.stdout.write(
            _("Wrote %(path)s: %(size)s") % {"path": output, "size": report.size_sentence}
        )

    def _progress(self, done: int, total: int) -> None:
        if done % _CARDS_BETWEEN_UPDATES == 0 or done == total:
            self.show_progress(done, total)

    def _explain(self, report: Report) -> None:
        if report.labels_sentence:
            self.stdout.write(report.labels_sentence)
        if report.left_out:
            self.stdout.write(report.left_out_sentence)
        if report.left_out_errors:
            self.stdout.write(_listing(report.left_out_errors_sentence, report.left_out_errors))
        if report.errors:
            self.stderr.write(_listing(report.errors_sentence, report.errors))


def _listing(heading: str, errors: list[CardError]) -> str:
    return "\n".join([heading, *(f"  {code}: {message}" for code, message in errors)])


def _check_destination(output: Path) -> None:
    if output.is_dir():
        raise Refusal(_("%(path)s is a folder. Name the file to write.") % {"path": output})
    if not output.parent.is_dir():
        raise Refusal(_("There is no folder %(path)s.") % {"path": output.parent})


def _deliver(file: IO[bytes], output: Path) -> None:
    """Replace the output in one step, so that it is always the old file or the whole new one."""
    file.seek(0)
    if output.exists() and not output.is_file():
        with output.open("wb") as pipe_or_device:
            shutil.copyfileobj(file, pipe_or_device)
        return
    target = output.resolve()
    partial = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with partial.open("xb") as copy:
            shutil.copyfileobj(file, copy)
        partial.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(output)) from error
    finally:
        partial.unlink(missing_ok=True)
