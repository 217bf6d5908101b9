"""Checks that compare a translation with its source."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from decks import labels
from decks.checks.base import Level, TranslationCheck, register
from decks.content import CardContent
from decks.errors import Problem


@register
class LeftOut(TranslationCheck):
    id = "left-out"
    level = Level.ERROR
    title = gettext_lazy("A field is left out")

    def problems(self, card: CardContent, source: CardContent) -> Iterable[Problem]:
        missing = [
            name
            for name in ("secret", "extra_question")
            if getattr(source, name) and not getattr(card, name)
        ]
        if source.answer and source.secret and not card.answer:
            missing.append("answer")
        if not all(card.options):
            missing.append("options")
        for name in missing:
            yield Problem(
                _("“%(field)s” is not translated.") % {"field": labels.FIELDS[name]}, name
            )
