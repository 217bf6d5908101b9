"""Prints a deck: picks its cards, checks each as it is laid out, and writes the pages."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import IO

from django.utils.translation import gettext as _
from PIL import Image

from decks import selection
from decks.content import CardContent
from decks.editions import FrozenDeck
from decks.models import Deck, Edition
from decks.state import Status
from printing.checks import fit_problems, glyph_problems
from printing.options import Options
from printing.output.document import Document
from printing.output.imposition import CardTooLargeError, DuplexSheets, SinglePages
from printing.output.metadata import Metadata
from printing.output.pictures import UnreadablePictureError
from printing.report import CardError, PrintRefused, Report
from printing.specification import Preset
from printing.stored_pictures import load_stored_picture
from printing.typesetting.frame import frame_for
from printing.typesetting.layout import Layout, typeset

# Is told how many cards are done and how many there are, often, and may raise to stop the run.
Progress = Callable[[int, int], None]


@dataclass(frozen=True, slots=True)
class Order:
    """The same cards with the same order, date included, give the same bytes."""

    preset: Preset
    date: datetime
    draft: bool = False
    skip_errors: bool = False
    options: Options = field(default_factory=Options)


def print_deck(
    deck: Deck,
    language: str,
    order: Order,
    file: IO[bytes],
    progress: Progress,
    edition: Edition | None = None,
) -> Report:
    """The way in: print the edition, or else today's cards, as a PDF or zip (`Preset.extension`).

    `file` must be empty and open for reading too, since the preflight reopens it. After a
    `Refusal`, what is in it is of no use; a `PrintRefused` carries the report.
    """
    if edition:
        return print_edition(edition, order, file, progress)
    cards = selection.select_cards(deck, language, drafts=order.draft)
    report = Report(language, order.draft)
    report.left_out = selection.missing_codes(deck, language, drafts=order.draft)
    unapproved: list[CardContent] = []
    if not order.draft:
        texts = selection.usable_texts(deck, language, drafts=True).exclude(status=Status.APPROVED)
        unapproved = list(selection.contents(deck, texts))
    total = len(unapproved) + len(cards)
    for done, card in enumerate(unapproved):
        progress(done, total)
        if messages := _problems(typeset(card)):
            report.left_out_errors.append(CardError(card.code, " ".join(messages)))
    print_cards(cards, order, file, report, lambda done, _: progress(len(unapproved) + done, total))
    return report


def print_edition(edition: Edition, order: Order, file: IO[bytes], progress: Progress) -> Report:
    """The file is dated as the edition, so it has the same bytes whenever it is made.

    An edition has no unapproved cards, so a draft of it only gains the watermark.
    """
    report = Report(edition.language, left_out=edition.missing_codes, edition=edition.name)
    order = replace(order, date=edition.created_at)
    print_cards(FrozenDeck(edition).cards(), order, file, report, progress)
    return report


def print_cards(
    cards: Sequence[CardContent], order: Order, file: IO[bytes], report: Report, progress: Progress
) -> None:
    """Print cards of one design and language, and fill in the report."""
    if not cards and (order.draft or not report.left_out):
        raise PrintRefused(_("There are no cards to print."), report)
    if not cards:
        raise PrintRefused(_("No card is approved. Approve some, or print a draft."), report)

    def load_picture(name: str, pixels_across: int) -> Image.Image:
        progress(len(cards) - 1, len(cards))
        return load_stored_picture(name, pixels_across)

    design, imposition = (
        cards[0].design,
        DuplexSheets(*order.preset.paper)
        if order.preset.arrangement == "home-sheets"
        else SinglePages(),
    )
    if not all(_is_readable(picture.name) for picture in design.theme.pictures):
        message = _("The file of the theme’s logo or art is missing or damaged. Upload it again.")
        raise PrintRefused(message, report)
    document = Document(file, order.preset.device, load_picture)
    layouts = _printable(cards, order, report, progress)
    try:
        for page in imposition.pages(layouts, frame_for(design.card_format)):
            document.add(page)
    except CardTooLargeError:
        raise PrintRefused(_("The cards are too large for this paper."), report) from None
    if not report.cards or (report.errors and not order.skip_errors):
        raise PrintRefused(_("No file was made, because of cards that cannot be printed."), report)
    title = " – ".join(filter(None, (design.deck_name, design.edition)))
    document.finish(Metadata(title, report.language, order.date))
    report.pages = document.page_count
    progress(len(cards), len(cards))


def _printable(
    cards: Sequence[CardContent], order: Order, report: Report, progress: Progress
) -> Iterator[Layout]:
    """Once the run is bound to be refused, the remaining cards are only checked."""
    readable: dict[str, bool] = {}
    for done, card in enumerate(cards):
        progress(done, len(cards))
        layout = typeset(card, draft=order.draft)
        messages = _problems(layout)
        if card.picture:
            if card.picture.name not in readable:
                readable[card.picture.name] = _is_readable(card.picture.name)
            if not readable[card.picture.name]:
                messages.append(_("The picture’s file is missing or damaged. Upload it again."))
        if messages:
            report.errors.append(CardError(card.code, " ".join(messages)))
            continue
        report.cards += 1
        if order.skip_errors or not report.errors:
            yield layout


def _problems(layout: Layout) -> list[str]:
    return [problem.message for problem in (*fit_problems(layout), *glyph_problems(layout))]


def _is_readable(picture_name: str) -> bool:
    try:
        load_stored_picture(picture_name, 1)
    except UnreadablePictureError:
        return False
    return True
