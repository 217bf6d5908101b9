"""The forms for a deck's settings and its boxes or categories."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from decks.errors import Refusal
from decks.languages import language_choices, language_name
from decks.models import Deck, Section
from decks.models.deck import MAX_NAME_LENGTH
from decks.sections import clean_section_name, new_section

USUAL_LANGUAGES = ("da", "nb", "en")
NAME_PREFIX = "name_in_"


def name_fields(languages: list[str]) -> dict[str, forms.Field]:
    return {
        NAME_PREFIX + language: forms.CharField(
            label=_("Name (%(language)s)") % {"language": language_name(language)},
            max_length=MAX_NAME_LENGTH,
            required=False,
        )
        for language in languages
    }


class NamedForm(forms.ModelForm[Any]):
    """Edits the translated names, in subclasses that add `name_fields`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for language, name in self.instance.translated_names.items():
            self.initial[NAME_PREFIX + language] = name

    def clean(self) -> None:
        super().clean()
        names = dict(self.instance.translated_names)
        for field, name in self.cleaned_data.items():
            if field.startswith(NAME_PREFIX):
                names[field.removeprefix(NAME_PREFIX)] = name
        self.instance.translated_names = {code: name for code, name in names.items() if name}


class DeckForm(NamedForm):
    target_languages = forms.MultipleChoiceField(
        label=gettext_lazy("Translate into"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text=gettext_lazy("A language that you untick keeps its translations."),
    )
    another_language = forms.ChoiceField(label=gettext_lazy("Another language"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "target_languages" not in self.fields:  # The deck is only being looked at.
            return
        deck = self.instance
        near = dict.fromkeys(filter(None, [*USUAL_LANGUAGES, *deck.languages]))
        usual = [(code, language_name(code)) for code in near]
        others = [choice for choice in language_choices() if choice[0] not in near]
        targets = [choice for choice in usual if choice[0] != deck.source_language]
        self._offer("target_languages", targets)
        self._offer("another_language", [("", "—"), *others])
        if "source_language" in self.fields:
            label = self.fields["source_language"].label
            self.fields["source_language"] = forms.ChoiceField(
                label=label,
                choices=[*usual, *others],
                help_text=_("The language in which the cards are first written."),
            )

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        source = data.get("source_language", self.instance.source_language)
        chosen = dict.fromkeys([*data.get("target_languages", []), data.get("another_language")])
        data["target_languages"] = [code for code in chosen if code and code != source]

    def _offer(self, name: str, choices: list[tuple[str, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices


class InkField(forms.Field):
    """Four percentages, stored as a list."""

    def prepare_value(self, value: Any) -> Any:
        return " ".join(map(str, value)) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[int] | None:
        parts = [part for part in re.split(r"[\s,;/%]+", value or "") if part]
        if not parts:
            return None
        if len(parts) != 4 or not all(part.isdecimal() and len(part) < 4 for part in parts):
            raise forms.ValidationError(_("Write four percentages, such as 100 50 0 0."))
        inks = [int(part) for part in parts]
        if max(inks) > 100 or sum(inks) > 300:
            raise forms.ValidationError(_("No ink can pass 100%, nor all four together 300%."))
        return inks


class SectionForm(NamedForm):
    cmyk = InkField(
        label=gettext_lazy("Ink (CMYK)"),
        required=False,
        widget=forms.TextInput({"size": 12, "placeholder": gettext_lazy("Automatic")}),
    )

    class Meta:
        widgets = {"colour": forms.ColorInput}


class SectionFormSet(forms.BaseInlineFormSet[Section, Deck, SectionForm]):
    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        kwargs: dict[str, Any] = super().get_form_kwargs(index)
        if index is None:  # The row that "Add another" copies.
            fresh = new_section(self.instance, "X", list(self.get_queryset()))
            kwargs["initial"] = {
                name: getattr(fresh, name) for name in ("colour", "symbol", "position")
            }
        return kwargs

    def clean(self) -> None:
        super().clean()
        kept: list[Section] = []
        for form in self.forms:
            if "name" in form.cleaned_data and not form.cleaned_data.get("DELETE"):
                try:
                    self._name(form, kept)
                except Refusal as refusal:
                    form.add_error("name", str(refusal))
        if not kept and not any(self.errors):
            raise forms.ValidationError(_("A deck needs at least one box or category."))

    def _name(self, form: SectionForm, kept: list[Section]) -> None:
        deck, section = self.instance, form.instance
        section.name = clean_section_name(deck, form.cleaned_data["name"])
        stored = list(self.get_queryset())
        letter_is_held = deck.is_ego and any(
            other.key == section.name and other.pk != section.pk for other in stored
        )
        if letter_is_held or section.name.casefold() in {other.name.casefold() for other in kept}:
            raise Refusal(_("The deck already has “%(name)s”.") % {"name": section.name})
        if not section.pk:
            section.key = new_section(deck, section.name, [*stored, *kept]).key
        kept.append(section)

    def save_existing(self, form: Any, obj: Section, commit: bool = True) -> Any:
        if self.instance.is_ego:
            obj.key = obj.name
        return super().save_existing(form, obj, commit)
