"""Warns of cards that repeat each other."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from decks.checks.base import CrossCardCheck, Finding, Level, register
from decks.checks.likeness import Likeness, LikenessIndex
from decks.errors import Problem

MOST_CARDS_NAMED = 3


@register
class Duplicate(CrossCardCheck):
    id = "duplicate"
    level = Level.WARNING
    title = gettext_lazy("Duplicate or near-duplicate")

    def findings(self, card: Likeness, deck: LikenessIndex) -> Iterable[Finding]:
        for other in deck.lookalikes(card, MOST_CARDS_NAMED):
            if other.exact == card.exact:
                message = _("%(code)s asks the same.")
            else:
                message = _("%(code)s asks nearly the same.")
            # The same from either side, so that one dismissal settles the pair.
            pair = sorted(f"{one.code} {one.exact} {one.anchors}" for one in (card, other))
            yield self.finding(Problem(message % {"code": other.code}, "prompt"), pair, other.code)
