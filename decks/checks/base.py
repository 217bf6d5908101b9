from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar, TypeVar

from decks.content import CardContent
from decks.errors import Problem

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Level(StrEnum):
    """An error blocks approval; a warning does not."""

    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True, slots=True)
class Finding:
    check: str
    level: Level
    message: str
    field: str = ""


class BaseCheck:
    id: ClassVar[str]
    level: ClassVar[Level]
    title: ClassVar["StrOrPromise"]

    def finding(self, problem: Problem) -> Finding:
        return Finding(self.id, self.level, problem.message, problem.field)


class Check(BaseCheck, ABC):
    """Looks at one card in one language. The card may be unfinished."""

    @abstractmethod
    def problems(self, card: CardContent) -> Iterable[Problem]: ...


class TranslationCheck(BaseCheck, ABC):
    """Compares a translation with its source. Not run on adapted cards."""

    @abstractmethod
    def problems(self, card: CardContent, source: CardContent) -> Iterable[Problem]: ...


CheckClass = TypeVar("CheckClass", bound=type[BaseCheck])
registry: dict[str, BaseCheck] = {}


def register(check_class: CheckClass) -> CheckClass:
    registry[check_class.id] = check_class()
    return check_class


def run_checks(card: CardContent, source: CardContent | None = None) -> list[Finding]:
    findings: list[Finding] = []
    for check in registry.values():
        if isinstance(check, Check):
            findings += map(check.finding, check.problems(card))
        elif isinstance(check, TranslationCheck) and source:
            findings += map(check.finding, check.problems(card, source))
    return findings
