"""Names the engines' events in the log, and reads them back.

Stored games must replay for ever. So a name here, or a field of an event, is never changed or
reused, and a new field has a default that means "as it was before".
"""

from typing import Any

from decks.codec import decode
from play.engines import events

_SHAPES: dict[str, type[events.Event]] = {
    "spin": events.Spin,
    "draw": events.Draw,
    "skip": events.Skip,
    "answer": events.Answer,
    "guess": events.Guess,
    "reveal": events.Reveal,
    "refuse": events.Refuse,
    "bet": events.Bet,
    "tiles": events.LayTiles,
    "proof": events.WriteProof,
    "call_vote": events.CallVote,
    "vote": events.Vote,
    "judge": events.Judge,
    "extra": events.Extra,
    "join": events.Join,
    "leave": events.Leave,
    "rename": events.Rename,
    "adjust": events.Adjust,
    "end": events.End,
}
_NAMES = {shape: name for name, shape in _SHAPES.items()}


def event_name(shape: type[events.Event]) -> str:
    return _NAMES[shape]


def decode_event(name: str, data: Any) -> events.Event:
    return decode(_SHAPES[name], data)
