"""Writes edits, with their history and findings, in one transaction."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _

from decks.editing.edit import CardEdit
from decks.editing.rows import card_row, text_row
from decks.errors import EditConflict
from decks.findings.storing import FindingsUpdate
from decks.models import Card, CardText, Deck, Revision
from decks.state import to_json

BATCH_SIZE = 500
Row = TypeVar("Row", bound=Model)


def save_edits(
    deck: Deck, edits: Iterable[CardEdit], *, author: User | None = None, reason: str = ""
) -> list[Card]:
    """Store all the edits that changed something, or none of them. Returns their cards."""
    return PreparedSave(deck, edits, author=author, reason=reason).write()


class PreparedSave:
    """The slow half of `save_edits`, for a caller that has a transaction of its own.

    Make it before that transaction and `write` it inside. The deck need not be saved until then.
    """

    def __init__(
        self, deck: Deck, edits: Iterable[CardEdit], *, author: User | None = None, reason: str = ""
    ) -> None:
        self.deck = deck
        self.edits = [edit for edit in edits if edit.changed]
        self.findings = FindingsUpdate(deck, self.edits)
        self.cards = [card_row(deck, edit) for edit in self.edits]
        self.texts: list[CardText] = []
        self.revisions: list[Revision] = []
        now = timezone.now()
        for edit, card in zip(self.edits, self.cards, strict=True):
            stored = edit.before.texts if edit.before else {}
            self.texts += [
                text_row(card, language, text)
                for language, text in edit.after.texts.items()
                if text != stored.get(language)
            ]
            self.revisions.append(
                Revision(
                    card=card,
                    version=card.version,
                    snapshot=to_json(edit.after),
                    author=author,
                    reason=reason,
                    created_at=now,
                )
            )

    def write(self) -> list[Card]:
        edits, cards = self.edits, self.cards
        if not edits:
            return []
        try:
            with transaction.atomic():
                _lock_and_add_languages(
                    self.deck, {code for edit in edits for code in edit.translated_into}
                )
                _refuse_stale(edits)
                _upsert(Card, [card for card in cards if card.pk], ["id"])
                Card.objects.bulk_create([card for card in cards if not card.pk], BATCH_SIZE)
                _upsert(CardText, self.texts, ["card", "language"])
                Revision.objects.bulk_create(self.revisions, BATCH_SIZE)
                self.findings.write({card.code: card.pk for card in cards})
        except IntegrityError as error:
            message = _("Someone else changed the deck just now, so nothing was saved. Try again.")
            raise EditConflict(message) from error
        for edit, card in zip(edits, cards, strict=True):
            edit.card, edit.before = card, edit.after
        return cards


def _lock_and_add_languages(deck: Deck, languages: set[str]) -> None:
    stored = Deck.objects.select_for_update().get(pk=deck.pk)
    if new := sorted(languages.difference(stored.languages)):
        stored.target_languages += new
        stored.save(update_fields=["target_languages"])
    deck.target_languages = stored.target_languages


def _refuse_stale(edits: Sequence[CardEdit]) -> None:
    read = {edit.card.pk: edit.card.version for edit in edits if edit.card}
    for stored in Card.objects.only("code", "version").in_bulk(read).values():
        if stored.version != read[stored.pk]:
            message = _("Someone else changed %(code)s just now, so nothing was saved. Try again.")
            raise EditConflict(message % {"code": stored.code})


def _upsert(model: type[Row], rows: list[Row], unique_fields: list[str]) -> None:
    """Far quicker than `bulk_update`, which builds a CASE for every column."""
    names = [field.name for field in model._meta.fields]
    model._default_manager.bulk_create(
        rows,
        BATCH_SIZE,
        update_conflicts=True,
        unique_fields=unique_fields,
        update_fields=[name for name in names if name not in {"id", *unique_fields}],
    )
