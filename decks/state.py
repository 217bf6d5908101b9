"""A whole card, in all its languages, as one value: what an edit works on and history keeps."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from enum import StrEnum
from typing import Any, Self

from decks.content import Kind, Picture


class Status(StrEnum):
    DRAFT = "draft"
    REVIEW = "review"
    APPROVED = "approved"
    OUTDATED = "outdated"


@dataclass(frozen=True, slots=True, kw_only=True)
class Words:
    """All that is translated."""

    prompt: str = ""
    options: tuple[str, ...] = ()
    matches: tuple[str, ...] = ()
    answer: str = ""
    secret: str = ""
    extra_question: str = ""
    extra_answer: str = ""
    picture_alt: str = ""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(**_with_tuples(data))


@dataclass(frozen=True, slots=True)
class AnswerKey:
    """Which choice is right, counted from 1, or the letter of each numbered item in turn."""

    correct_option: int | None = None
    match_key: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Facts:
    """What all languages share. `section` is the key of a box or category."""

    section: str
    kind: Kind = Kind.QUESTION
    key: AnswerKey = AnswerKey()
    all_vs_all: bool = False
    judge_only: bool = False
    teams_only: bool = False
    picture: Picture | None = None
    difficulty: str = ""
    tags: tuple[str, ...] = ()
    source: str = ""
    notes: str = ""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        values = _with_tuples(data)
        values["kind"] = Kind(data["kind"])
        values["key"] = AnswerKey(**data["key"])
        values["picture"] = data["picture"] and Picture(**data["picture"])
        return cls(**values)


@dataclass(frozen=True, slots=True, kw_only=True)
class TextState:
    """One language's side of a card. Only an adapted text has its `own_key`."""

    words: Words
    status: Status = Status.DRAFT
    own_key: AnswerKey | None = None
    excluded: bool = False
    translated_from: Words | None = None

    @property
    def adapted(self) -> bool:
        return self.own_key is not None

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            words=Words.from_json(data["words"]),
            status=Status(data["status"]),
            own_key=data["own_key"] and AnswerKey(**data["own_key"]),
            excluded=data["excluded"],
            translated_from=data["translated_from"] and Words.from_json(data["translated_from"]),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class CardState:
    """The ids name the options and the items A-E in their order, and follow them when they move."""

    code: str
    facts: Facts
    texts: Mapping[str, TextState] = field(default_factory=dict)
    option_ids: tuple[str, ...] = ()
    match_ids: tuple[str, ...] = ()
    archived: bool = False

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        values = _with_tuples(data)
        values["facts"] = Facts.from_json(data["facts"])
        values["texts"] = {code: TextState.from_json(text) for code, text in data["texts"].items()}
        return cls(**values)


def to_json(value: Any) -> Any:
    """Like `dataclasses.asdict`, without the deep copies that dominate a large import."""
    if value is None or isinstance(value, str | int):
        return value
    if is_dataclass(value):
        return {part.name: to_json(getattr(value, part.name)) for part in fields(value)}
    if isinstance(value, tuple):
        return list(value)
    return {name: to_json(part) for name, part in value.items()}


def _with_tuples(data: Mapping[str, Any]) -> dict[str, Any]:
    return {name: tuple(part) if isinstance(part, list) else part for name, part in data.items()}
