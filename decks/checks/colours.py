"""Warns of categories that look alike."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from decks.checks.base import CategoryCheck, Finding, Level, register
from decks.content import Colour, SectionContent
from decks.errors import Problem

# CIEDE2000 differences. The symbols help a colour-blind player, so there only near twins count.
LEAST_DIFFERENCE = 10
LEAST_COLOUR_BLIND_DIFFERENCE = 5
RED_GREEN_BLINDNESS = ("deutan", "protan")


@lru_cache(maxsize=4096)
def difference(one: str, other: str, blindness: str = "") -> float:
    # Imported late, since it is slow to load and most commands never need it.
    from coloraide import Color

    first, second = (
        Color(colour).filter(blindness) if blindness else Color(colour) for colour in (one, other)
    )
    return first.delta_e(second, method="2000")


@register
class SimilarColours(CategoryCheck):
    id = "similar-colours"
    level = Level.WARNING
    title = gettext_lazy("Colours that are hard to tell apart")

    def findings(self, categories: Sequence[SectionContent]) -> Iterable[Finding]:
        """Names each category once, with the first one before it that it resembles."""
        for position, category in enumerate(categories):
            for other in categories[:position]:
                if message := _complaint(other.colour, category.colour):
                    problem = Problem(message % {"one": other.name, "other": category.name})
                    about = sorted(f"{one.key} {one.colour}" for one in (category, other))
                    yield self.finding(problem, about)
                    break


def _complaint(one: Colour, other: Colour) -> str:
    has_same_ink = one.cmyk is not None and one.cmyk == other.cmyk
    if has_same_ink or difference(one.screen, other.screen) < LEAST_DIFFERENCE:
        return _("The colours of “%(one)s” and “%(other)s” are hard to tell apart.")
    if any(
        difference(one.screen, other.screen, blindness) < LEAST_COLOUR_BLIND_DIFFERENCE
        for blindness in RED_GREEN_BLINDNESS
    ):
        return _("“%(one)s” and “%(other)s” look alike to a player with red-green blindness.")
    return ""
