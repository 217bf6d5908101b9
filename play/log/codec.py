"""The engines' dataclasses to JSON and back, led by their type annotations.

A field that a stored value lacks takes its default, so fields can be added without a migration.
"""

from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from play.engines.events import Event

T = TypeVar("T")


def encode(value: Any) -> Any:
    if isinstance(value, tuple):
        return [item if isinstance(item, str) else encode(item) for item in value]
    if is_dataclass(value):
        return {field.name: encode(getattr(value, field.name)) for field in fields(value)}
    return value


def decode(shape: type[T], data: Any) -> T:
    return cast(T, _decode(shape, data))


def event_name(shape: type[Event]) -> str:
    return shape.__name__.lower()


def decode_event(name: str, data: Any) -> Event:
    return cast(Event, _decode(_EVENT_SHAPES[name], data))


def _decode(shape: Any, data: Any) -> Any:
    if data is None:
        return None
    origin = get_origin(shape)
    if origin is UnionType:  # always `X | None`
        return _decode(get_args(shape)[0], data)
    if origin is tuple:  # always of one type
        item = get_args(shape)[0]
        return tuple(data) if item is str else tuple(_decode(item, each) for each in data)
    hints = _field_shapes(shape)
    if hints is None:
        return shape(data)
    return shape(**{name: _decode(hints[name], data[name]) for name in hints if name in data})


@cache
def _field_shapes(shape: Any) -> dict[str, Any] | None:
    return get_type_hints(shape) if is_dataclass(shape) else None


_EVENT_SHAPES = {event_name(shape): shape for shape in get_args(Event)}
