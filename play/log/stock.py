"""A deck's approved cards, or an edition's, to draw from. Only the drawn card is read in full."""

from django.db.models import Exists, OuterRef, QuerySet

from decks.content import CardContent, SectionContent
from decks.editions import FrozenDeck
from decks.models import CardText, Deck, Edition
from decks.selection import contents, usable_texts
from play.engines.dealing import Stock
from play.models import Game


def stock_of(game: Game, *, teams: bool) -> Stock:
    if game.edition:
        return EditionStock(game.edition, teams=teams)
    return DeckStock(game.deck, game.language, teams=teams)


class EditionStock:
    def __init__(self, edition: Edition, *, teams: bool) -> None:
        self._frozen = FrozenDeck(edition)
        self._cards = edition.cards.order_by()
        self._drawable = self._cards if teams else self._cards.filter(teams_only=False)

    def sections(self) -> list[SectionContent]:
        keys = set(self._drawable.values_list("section_key", flat=True).distinct())
        return [section for section in self._frozen.look.sections if section.key in keys]

    def codes(self, section_key: str) -> list[str]:
        return list(self._drawable.filter(section_key=section_key).values_list("code", flat=True))

    def card(self, code: str) -> CardContent | None:
        rows = self._cards.filter(code=code)
        found = self._frozen.read(rows if rows.exists() else self._cards.filter(code__iexact=code))
        return next(found, None)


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
