"""Random players."""

from play.engines import rules
from play.engines.dealing import DrawRequest, SkipRequest, SpinRequest
from play.engines.events import (
    Adjust,
    Answer,
    Bet,
    CallVote,
    End,
    Extra,
    Guess,
    Join,
    Judge,
    LayTiles,
    Leave,
    Refuse,
    Rename,
    Reveal,
    Vote,
    WriteProof,
)
from play.engines.state import Phase, Score


def next_move(state, chance):
    """A legal move that brings the round nearer its end."""
    card, awaited = state.round.card, rules.awaited(state)
    if state.phase is Phase.SPIN:
        return SpinRequest()
    if state.phase is Phase.DRAW:
        return DrawRequest()
    if state.phase is Phase.EXTRA:
        return Extra(tuple(seat for seat in state.round.extra_seats if chance.random() < 0.5))
    if state.phase is Phase.JUDGE:
        scores = (Score(seat, chance.randint(0, 2), chance.randint(0, 2)) for seat in state.present)
        return Judge(scores=tuple(scores)) if card.all_vs_all else Judge(chance.random() < 0.5)
    if not awaited:
        return Reveal()
    seat = chance.choice(awaited)
    is_active = seat == state.round.active_seat
    if state.phase is Phase.BET:
        marker = None if is_active else chance.random() < 0.5
        return Bet(seat, chance.choice(rules.stakes(state, seat)), marker)
    # Mostly the first option, so that guesses are often right and the pool runs dry.
    option = chance.choice([1, 1, 1, len(card.options)])
    if is_active:
        return Answer(option)
    return Guess(seat, option, chance.choice(rules.stakes(state, seat)))


def judging_move(state, chance):
    """Help with a verdict, from the seat that has the turn. The card may not allow it."""
    seat = state.round.active_seat
    return chance.choice([LayTiles(seat, "C-E-B"), WriteProof(seat, "Cat"), Vote(seat, True)])


def wild_move(chance):
    """Any move of either game, with no regard for the rules."""

    def number():
        return chance.randint(-1, 5)

    if chance.random() < 0.04:
        return chance.choice([End(), Join("Late"), Join("Later"), Leave(number()), Leave(number())])
    return chance.choice(
        [
            SpinRequest(chance.choice(["", "a", "?"])),
            DrawRequest(chance.choice(["", "e", "?"]), chance.choice(["", str(number())])),
            SkipRequest(),
            Answer(number()),
            Guess(number(), number(), number()),
            Reveal(),
            Refuse(),
            Bet(number(), number(), chance.choice([None, True, False])),
            Judge(chance.choice([None, True]), (Score(number(), 1), Score(number(), 0))),
            Extra((number(),)),
            Adjust(number(), chance.randint(-6, 6), "Miscounted"),
            Rename(number(), chance.choice(["Ann", "Anne"])),
            LayTiles(number(), chance.choice(["ABCDE", "C-E-B", "AA"])),
            WriteProof(number(), "A proof"),
            CallVote(),
            Vote(number(), chance.random() < 0.5),
        ]
    )
