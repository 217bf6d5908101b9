"""Stores a planned import."""

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from decks.editing.saving import PreparedSave
from decks.errors import EditConflict
from decks.models import Card, Section
from decks.spreadsheets.importing.plan import ImportPlan


def apply_import(plan: ImportPlan, *, author: User | None = None, reason: str = "") -> list[Card]:
    """Stores every row that is not in error, or nothing at all. Returns the cards it changed."""
    save = PreparedSave(plan.deck, plan.edits, author=author, reason=reason)
    try:
        with transaction.atomic():
            if plan.creates_deck:
                plan.deck.save()
            for section in plan.new_sections:
                section.save()
            for (key, language), name in plan.new_section_names.items():
                _name_section(plan, key, language, name)
            return save.write()
    except (IntegrityError, Section.DoesNotExist) as error:
        message = _("Someone else changed the deck just now, so nothing was saved. Try again.")
        raise EditConflict(message) from error


def _name_section(plan: ImportPlan, key: str, language: str, name: str) -> None:
    """Reads the section afresh, so that a name given since the plan was made is kept."""
    section = plan.deck.sections.select_for_update().get(key=key)
    if not section.translated_names.get(language):
        section.translated_names[language] = name
        section.save(update_fields=["translated_names"])
