"""Names the engines' events in the log, and reads them back."""

from typing import Any, cast, get_args

from decks.codec import decode
from play.engines.events import Event


def event_name(shape: type[Event]) -> str:
    return shape.__name__.lower()


def decode_event(name: str, data: Any) -> Event:
    return cast(Event, decode(_EVENT_SHAPES[name], data))


_EVENT_SHAPES = {event_name(shape): shape for shape in get_args(Event)}
