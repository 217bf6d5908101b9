"""Lays a file's units over a card's translation, and works out what source it now stands on."""

from dataclasses import replace

from decks.editing import CardEdit
from decks.state import Status
from decks.translation_files.fields import Comparison, words_of
from decks.translation_files.importing.placing import Placed
from decks.translation_files.units import State, Unit

VOUCHED_FOR = (State.TRANSLATED, State.REVIEW, State.APPROVED)


class Merge:
    """`taken` are the units that count. `overtaken` are older than the translation in the deck."""

    def __init__(self, stored: Comparison, placed: Placed) -> None:
        self.stored, self.placed = stored, placed
        self.target = dict(stored.target)
        # A field that neither the deck's translator nor the file's has seen stands on nothing.
        self.basis = dict(stored.basis) if stored.text else dict.fromkeys(stored.source, "")
        self.taken: dict[str, Unit] = {}
        self.overtaken: list[Unit] = []
        self._vouched: set[str] = set()
        for field, unit in placed.units.items():
            self._take(field, unit)
        self.is_outdated = self._settle_lost_parts() or self.basis != stored.source

    @property
    def is_reworded(self) -> bool:
        return self.target != self.stored.target

    @property
    def is_complete(self) -> bool:
        return all(self.target[field] for field, text in self.stored.source.items() if text)

    def write(self, edit: CardEdit, language: str) -> None:
        """Leaves the text outdated, or as a draft if it is reworded or confirmed."""
        card = edit.after
        if self.is_reworded:
            edit.write_translation(language, words_of(card, self.target))
        if self.is_outdated:
            text = replace(
                edit.after.texts[language],
                status=Status.OUTDATED,
                translated_from=words_of(card, self.basis),
            )
            if self.is_reworded or self.basis != self.stored.basis:
                edit.after = replace(edit.after, texts={**edit.after.texts, language: text})
        elif self.stored.is_outdated:
            edit.set_status(language, Status.DRAFT)

    def _take(self, field: str, unit: Unit) -> None:
        stored = self.stored
        # A file without its source texts cannot say that they have changed.
        seen = unit.source or stored.source[field]
        if not unit.target:
            if stored.text is None:
                self.basis[field] = seen
            return
        is_new = _lines(unit.target) != _lines(stored.target[field])
        is_current = stored.target[field] and stored.basis[field] == stored.source[field]
        if is_current and seen != stored.source[field]:
            if is_new:
                self.overtaken.append(unit)
            return
        self.taken[field] = unit
        if is_new:
            self.target[field] = unit.target
        if is_new or unit.state in VOUCHED_FOR:
            self.basis[field] = seen
            self._vouched.add(field)

    def _settle_lost_parts(self) -> bool:
        """Whether the card has lost a part that the translator has yet to hear of."""
        stored, gone = self.stored, self.placed.gone
        is_heard = "prompt" in self._vouched and not gone
        if self.is_reworded or is_heard:
            self.target |= dict.fromkeys(stored.dropped, "")
        if is_heard:
            self.basis |= dict.fromkeys(stored.dropped, "")
        if gone and self.is_reworded:
            self.basis |= {
                unit.field: unit.source for unit in gone if stored.source.get(unit.field) == ""
            }
            return True
        return stored.has_lost_part and not is_heard


def _lines(text: str) -> list[str]:
    """Editors add and trim spaces at the ends of lines, which should cost no approval."""
    return [line.rstrip() for line in text.split("\n")]
