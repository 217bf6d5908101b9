"""A deck's approved cards, as a game draws from them. Only the drawn card is read in full."""

from django.db.models import Exists, OuterRef, QuerySet

from decks.content import CardContent, SectionContent
from decks.models import CardText, Deck
from decks.selection import contents, usable_texts


class DeckStock:
    """Empty if the deck has been deleted."""

    def __init__(self, deck: Deck | None, language: str, *, teams: bool) -> None:
        self._deck = deck
        self._language = language
        self._teams = teams

    def sections(self) -> list[SectionContent]:
        if self._deck is None:
            return []
        has_cards = Exists(self._drawable().filter(card__section=OuterRef("pk")))
        return [each.content_in(self._language) for each in self._deck.sections.filter(has_cards)]

    def codes(self, section_key: str) -> list[str]:
        texts = self._drawable().filter(card__section__key=section_key)
        return list(texts.values_list("card__code", flat=True))

    def card(self, code: str) -> CardContent | None:
        if self._deck is None:
            return None
        for lookup in ("card__code", "card__code__iexact"):
            if found := list(contents(self._deck, self._approved().filter(**{lookup: code}))):
                return found[0]
        return None

    def _approved(self) -> QuerySet[CardText]:
        if self._deck is None:
            return CardText.objects.none()
        return usable_texts(self._deck, self._language).order_by()

    def _drawable(self) -> QuerySet[CardText]:
        texts = self._approved()
        return texts if self._teams else texts.filter(card__teams_only=False)
