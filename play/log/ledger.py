"""The whole game in plain words: why each chip or cell moved. What was undone is not in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from decks.content import CardContent
from play.engines import events, rules
from play.engines.state import Movement, Phase, Round, State
from play.log.codec import decode_event
from play.log.history import events_in_effect, initial_state
from play.models import Game
from play.wording import outcomes, rounds


@dataclass(frozen=True)
class Line:
    """One seat's part: what it chose, and each movement with its sentence."""

    name: str
    choice: str
    movements: list[tuple[Movement, str]]


@dataclass(frozen=True)
class Entry:
    """`after` is given where the scores are worth showing."""

    title: str
    sentences: list[str]
    card: CardContent | None = None
    lines: list[Line] = field(default_factory=list)
    after: State | None = None


def ledger_of(game: Game) -> list[Entry]:
    state = initial_state(game)
    entries = [Entry(_("The start"), [rounds.explain_start(state)], after=state)]
    for row in events_in_effect(game):
        event = decode_event(row.type, row.data)
        before, state = state, rules.apply(state, event)
        entries += _entries(before, event, state)
    if state.phase is Phase.EXTRA:
        # The stakes have moved, although the round is not over.
        entries.append(_round(state, state.round))
    return entries


def _entries(before: State, event: events.Event, after: State) -> Iterator[Entry]:
    match event:
        case events.Skip() if before.round.card:
            yield Entry(_("A card was skipped"), [_("It costs nothing.")], before.round.card)
        case events.Join(name):
            title = _("%(name)s joined") % {"name": name}
            yield Entry(title, [rounds.explain_joining(after)], after=after)
        case events.Leave(seat):
            title = _("%(name)s left") % {"name": after.seats[seat].name}
            yield Entry(title, [_("They are passed over from now on, and cannot win.")])
        case events.Rename(seat, name):
            names = {"old": before.seats[seat].name, "new": name}
            yield Entry(_("%(old)s is now called %(new)s") % names, [])
        case events.Adjust(reason=reason):
            lines = _lines(after, after.corrections[-1].movements)
            yield Entry(_("The referee corrected a score"), [reason], lines=lines, after=after)
    if after.last_round and after.round.number > before.round.number:
        yield _round(after, after.last_round)
    if after.ending and not before.ending:
        why = outcomes.explain_ending(after, after.ending)
        yield Entry(rounds.name_winners(after), why)


def _round(after: State, played: Round) -> Entry:
    return Entry(
        _("Round %(number)s") % {"number": played.number},
        rounds.explain_round(after, played),
        played.card,
        _lines(after, played.movements, played),
        after,
    )


def _lines(
    state: State, movements: tuple[Movement, ...], played: Round | None = None
) -> list[Line]:
    lines = (
        Line(
            seat.name,
            rounds.explain_choice(played, number) if played else "",
            [
                (movement, outcomes.explain_movement(state.game, movement))
                for movement in movements
                if movement.seat == number
            ],
        )
        for number, seat in enumerate(state.seats)
    )
    return [line for line in lines if line.choice or line.movements]
