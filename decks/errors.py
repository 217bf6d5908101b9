"""How Deckwright says no. Every message is translated and meant for the user."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Problem:
    """Something wrong with a card, and the field to show it beside."""

    message: str
    field: str = ""


class Refusal(Exception):
    """A request that cannot be met, and that has changed nothing."""


class CardRefusal(Refusal):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(" ".join(problem.message for problem in self.problems))


class ImpossibleCard(CardRefusal):
    """No such card can exist, so it is not even stored as a draft."""


class ApprovalBlocked(CardRefusal):
    """The card may be stored, but a check finds an error in it."""


class EditConflict(Refusal):
    """Someone else changed the card after it was read."""
