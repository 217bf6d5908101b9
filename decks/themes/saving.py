"""Changes how a deck looks. Cards keep their approval, and are checked again."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from decks.codec import encode
from decks.content import Colour, Theme
from decks.errors import EditConflict, Refusal
from decks.findings import recheck_deck
from decks.models import Deck


@dataclass(frozen=True, slots=True)
class Appearance:
    """A theme, and the colour of each box or category by its key."""

    theme: Theme
    colours: Mapping[str, Colour]

    @property
    def stamp(self) -> str:
        return hashlib.sha256(repr((self.theme, sorted(self.colours.items()))).encode()).hexdigest()


def appearance_of(deck: Deck) -> Appearance:
    sections = (section.content_in(deck.source_language) for section in deck.sections.all())
    return Appearance(deck.theme, {section.key: section.colour for section in sections})


def save_appearance(deck: Deck, new: Appearance, *, seen: str | None = None) -> None:
    """`seen` is the stamp of the appearance that the editor started from."""
    theme = new.theme
    if theme.lacks_a_font:
        raise Refusal(_("A font family needs both a regular and a bold font."))
    with transaction.atomic():
        old = appearance_of(Deck.objects.select_for_update().get(pk=deck.pk))
        if new == old:
            return
        if seen not in (None, old.stamp):
            raise EditConflict(
                _(
                    "Someone else changed the deck’s look meanwhile, so nothing was saved. "
                    "Save again to replace their version with yours."
                )
            )
        deck.stored_theme = encode(theme)
        deck.save(update_fields=["stored_theme"])
        for key, colour in new.colours.items():
            if colour != old.colours.get(key):
                deck.sections.filter(key=key).update(colour=colour.screen, cmyk=colour.cmyk)
        # After the commit, since checking a large deck must not hold up other writers.
        transaction.on_commit(partial(recheck_deck, deck))
