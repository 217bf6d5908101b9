"""Plans the names of the deck and its categories. A name has no status, and is printed at once."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from decks.composing import Composer
from decks.models import Deck, Section
from decks.models.deck import MAX_NAME_LENGTH
from decks.spreadsheets.remarks import quoted
from decks.translation_files.importing.placing import cleaned, without_repeats
from decks.translation_files.importing.plan import NameChange, TranslationPlan, UnitError, remark_on
from decks.translation_files.units import DECK_NAME_ID, State, Unit


def find_named(composer: Composer, unit: Unit) -> Deck | Section | None:
    if unit.id == DECK_NAME_ID:
        return composer.deck
    if composer.deck.is_ego:
        return None
    by_name = (section for section in composer.sections.values() if section.name == unit.source)
    return next(by_name, None) or composer.sections.get(unit.owner)


def plan_name(plan: TranslationPlan, named: Deck | Section, units: Sequence[Unit]) -> None:
    """Sets the name in memory too, so that the cards are checked with it."""
    [unit] = without_repeats(cleaned(unit, {named.name}) for unit in units)
    old, new = named.translated_names.get(plan.language, ""), " ".join(unit.target.split())
    if new in ("", " ".join(old.split())):
        return
    if len(new) > MAX_NAME_LENGTH:
        raise UnitError(unit, _("A name has at most 100 characters."))
    values = {"text": quoted(new), "name": quoted(named.name)}
    if unit.state in (State.DOUBTFUL, State.OUTDATED):
        message = _("The name %(text)s is marked as in need of review, so it is not used.")
        plan.warnings.append(remark_on(unit, message % values))
    elif unit.source not in ("", named.name):
        message = _("The name to translate is now %(name)s, so %(text)s is not used.")
        plan.warnings.append(remark_on(unit, message % values))
    else:
        named.translated_names[plan.language] = new
        plan.names.append(NameChange(named, old, new))
