"""How cards have fared, over all games, languages and editions."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from decks.models import Card, CardText, Deck
from play.models import Mark

# Fewer plays say more about the players than about the card.
LEAST_PLAYS = 5
EASY_PERCENT = 90
HARD_PERCENT = 20
DISPUTED_PERCENT = 25
AVOIDED_PERCENT = 40
MOST_LISTED = 10


@dataclass(frozen=True)
class Record:
    """`judged` are the plays that had one verdict, which Ego and all-vs-all rounds do not."""

    played: int
    judged: int
    right: int
    refused: int
    skipped: int
    disputed: int

    @property
    def seen(self) -> int:
        return self.played + self.avoided

    @property
    def avoided(self) -> int:
        return self.refused + self.skipped


@dataclass(frozen=True)
class Share:
    count: int
    of: int

    @property
    def percent(self) -> float:
        return 100 * self.count / self.of


@dataclass(frozen=True)
class Outlier:
    text: CardText
    share: Share


@dataclass(frozen=True)
class Concern:
    """The worst cards of one kind, and how many more there are."""

    cards: list[Outlier]
    more: int


@dataclass(frozen=True)
class DeckRecord:
    plays: int
    cards: int
    concerns: dict[str, Concern]


# For each concern: the share that measures it, and the percentage at which it begins.
_MEASURES: dict[str, tuple[Callable[[Record], Share], int]] = {
    "easy": (lambda record: Share(record.right, record.judged), EASY_PERCENT),
    "hard": (lambda record: Share(record.judged - record.right, record.judged), 100 - HARD_PERCENT),
    "disputed": (lambda record: Share(record.disputed, record.seen), DISPUTED_PERCENT),
    "avoided": (lambda record: Share(record.avoided, record.seen), AVOIDED_PERCENT),
}


def card_record(card: Card) -> Record:
    records = _records(Mark.objects.filter(deck=card.deck_id, code=card.code))
    return records.get(card.code) or _record(Counter())


def deck_record(deck: Deck) -> DeckRecord:
    """Archived cards are left out, since they have been dealt with."""
    in_use = deck.cards.filter(archived=False).values("code")
    records = _records(Mark.objects.filter(deck=deck, code__in=in_use))
    worst = {name: _worst(records, *measure) for name, measure in _MEASURES.items()}
    listed = {code for found in worst.values() for code, _ in found[:MOST_LISTED]}
    sources = CardText.objects.filter(
        card__deck=deck, card__code__in=listed, language=deck.source_language
    )
    texts = {text.card.code: text for text in sources.select_related("card")}
    concerns = {
        name: Concern(
            [Outlier(texts[code], share) for code, share in found[:MOST_LISTED]],
            len(found[MOST_LISTED:]),
        )
        for name, found in worst.items()
        if found
    }
    return DeckRecord(sum(record.seen for record in records.values()), len(records), concerns)


def _worst(
    records: dict[str, Record], measure: Callable[[Record], Share], limit: int
) -> list[tuple[str, Share]]:
    shares = ((code, measure(record)) for code, record in records.items())
    found = [(code, s) for code, s in shares if s.of >= LEAST_PLAYS and s.percent >= limit]
    return sorted(found, key=lambda each: (-each[1].percent, -each[1].of, each[0]))


def _records(marks: QuerySet[Mark]) -> dict[str, Record]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    groups = marks.exclude(kind=Mark.Kind.DRAWN).values_list("code", "kind").annotate(Count("id"))
    for code, kind, count in groups:
        counts[code][kind] = count
    return {code: _record(kinds) for code, kinds in counts.items()}


def _record(kinds: Counter[str]) -> Record:
    judged = kinds[Mark.Kind.RIGHT] + kinds[Mark.Kind.WRONG]
    return Record(
        played=judged + kinds[Mark.Kind.PLAYED],
        judged=judged,
        right=kinds[Mark.Kind.RIGHT],
        refused=kinds[Mark.Kind.REFUSED],
        skipped=kinds[Mark.Kind.SKIPPED],
        disputed=kinds[Mark.Kind.DISPUTED],
    )
