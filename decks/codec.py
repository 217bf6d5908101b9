"""Frozen dataclasses to JSON and back, led by their type annotations.

A field that a stored value lacks takes its default, and a stored field that the class lacks is
ignored. So a field can be added without a migration, if its default means "as it was before".
"""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

T = TypeVar("T")
PLAIN = (str, int, float)


def encode(value: Any) -> Any:
    if value is None or isinstance(value, PLAIN):
        return value
    if isinstance(value, tuple):
        return [encode(item) for item in value]
    if isinstance(value, dict):
        return {key: encode(item) for key, item in value.items()}
    return {name: encode(getattr(value, name)) for name in _field_readers(cast(Any, type(value)))}


def decode(shape: type[T], data: Any, **given: Any) -> T:
    """`given` holds fields that are stored elsewhere, ready made."""
    for name, read in _field_readers(cast(Any, shape)).items():
        if name in data:
            given[name] = None if data[name] is None else read(data[name])
    return shape(**given)


@cache
def _field_readers(shape: Any) -> dict[str, Callable[[Any], Any]]:
    hints = get_type_hints(shape)
    return {field.name: _reader(hints[field.name]) for field in fields(shape)}


def _reader(shape: Any) -> Callable[[Any], Any]:
    origin = get_origin(shape)
    if origin is UnionType:  # always `X | None`
        return _reader(get_args(shape)[0])
    if origin is tuple:  # always of one type
        read = _reader(get_args(shape)[0])
        return lambda items: tuple(None if item is None else read(item) for item in items)
    if origin is Mapping:  # always keyed by text
        read = _reader(get_args(shape)[1])
        return lambda items: {key: read(item) for key, item in items.items()}
    if is_dataclass(shape):
        return lambda data: decode(cast(Any, shape), data)
    # A number stays as it was written: float(63) would print as 63.0.
    return shape if issubclass(shape, Enum) else lambda plain: plain
