"""Stores a planned import of translations."""

from django.contrib.auth.models import User
from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.utils.translation import gettext as _

from decks.editing.saving import BATCH_SIZE, PreparedSave
from decks.errors import EditConflict
from decks.findings.rechecking import recheck_cards
from decks.models import Deck
from decks.translation_files.importing.plan import NameChange, TranslationPlan


def apply_import(plan: TranslationPlan, *, author: User | None = None, reason: str = "") -> None:
    """Stores the names and every card that is not in error, or nothing at all."""
    deck = plan.deck
    edits = [result.edit for result in plan.changed]
    save = PreparedSave(deck, edits, author=author, reason=reason)
    try:
        with transaction.atomic():
            stored = Deck.objects.select_for_update().get(pk=deck.pk)
            if plan.language not in stored.languages:
                stored.target_languages.append(plan.language)
                stored.save(update_fields=["target_languages"])
            for change in plan.names:
                _rename(change, plan.language)
            saved = {card.pk for card in save.write()}
    except ObjectDoesNotExist as error:
        message = _("Someone else changed the deck just now, so nothing was saved. Try again.")
        raise EditConflict(message) from error
    if plan.names:  # They are printed on the other cards too, which may no longer fit.
        translated = deck.cards.filter(texts__language=plan.language).values_list("pk", flat=True)
        others = [pk for pk in translated if pk not in saved]
        for start in range(0, len(others), BATCH_SIZE):
            recheck_cards(deck, deck.cards.filter(pk__in=others[start : start + BATCH_SIZE]))


def _rename(change: NameChange, language: str) -> None:
    """Reads the row afresh, so that a name given in another language meanwhile is kept."""
    stored = type(change.named).objects.select_for_update().get(pk=change.named.pk)
    stored.translated_names[language] = change.new
    stored.save(update_fields=["translated_names"])
