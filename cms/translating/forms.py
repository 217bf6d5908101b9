from typing import Any

from django import forms

from cms.writing.fields import WordsField
from decks import labels
from decks.content import MATCH_LETTERS
from decks.editing import CardEdit
from decks.errors import ImpossibleCard
from decks.state import TextState, Words

SINGLE_FIELDS = ("prompt", "answer", "secret", "extra_question", "extra_answer", "picture_alt")


def flatten(words: Words) -> dict[str, str]:
    single = {name: getattr(words, name) for name in SINGLE_FIELDS}
    return {
        "prompt": words.prompt,
        **{f"option_{number}": text for number, text in enumerate(words.options, 1)},
        **{
            f"match_{letter}": text
            for letter, text in zip(MATCH_LETTERS, words.matches, strict=False)
        },
        **single,
    }


class TranslationForm(forms.Form):
    """A field for each of the source's, and for any that the translation has left over."""

    def __init__(self, edit: CardEdit, language: str, data: Any = None) -> None:
        self.edit, self.language = edit, language
        self.text = edit.after.texts.get(language) or TextState(words=Words())
        super().__init__(data, initial=flatten(self.text.words))
        self.source = flatten(edit.source_words)
        for name in {**self.source, **self.initial}:
            if self.source.get(name) or self.initial.get(name):
                self.fields[name] = WordsField(labels.FIELDS.get(name) or name.rpartition("_")[2])
                self.fields[name].widget.attrs["lang"] = language

    def rows(self) -> list[tuple[str, forms.BoundField]]:
        return [(self.source.get(field.name, ""), field) for field in self]

    def clean(self) -> None:
        typed = self.cleaned_data
        words = Words(
            options=tuple(text for name, text in typed.items() if name.startswith("option_")),
            matches=tuple(text for name, text in typed.items() if name.startswith("match_")),
            **{name: typed.get(name, "") for name in SINGLE_FIELDS},
        )
        try:
            self.edit.write_translation(
                self.language, words, own_key=self.text.own_key, excluded=self.text.excluded
            )
        except ImpossibleCard as refusal:
            for problem in refusal.problems:
                field = problem.field if problem.field in self.fields else None
                self.add_error(field, problem.message)
