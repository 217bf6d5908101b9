from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from decks.languages import language_name
from decks.models import Deck, Edition
from decks.selection import missing_codes, usable_texts
from printing.models import Export
from printing.presets import PRESETS


class EditionField(forms.ModelChoiceField[Edition]):
    def label_from_instance(self, obj: Edition) -> str:
        return f"{obj.name} ({language_name(obj.language)})"


class ExportForm(forms.Form):
    preset = forms.ChoiceField(
        label=gettext_lazy("Where will it be printed?"),
        choices=[(preset.key, preset.title) for preset in PRESETS.values()],
        initial=next(iter(PRESETS)),
    )
    edition = EditionField(
        Edition.objects.none(),
        label=gettext_lazy("Edition"),
        empty_label=gettext_lazy("Today’s approved cards"),
        required=False,
    )
    language = forms.ChoiceField(label=gettext_lazy("Language"), required=False)
    draft = forms.BooleanField(
        label=gettext_lazy("Make a draft"),
        help_text=gettext_lazy("Adds the cards that are not approved, and marks every card."),
        required=False,
    )
    skip_errors = forms.BooleanField(
        label=gettext_lazy("Leave out cards that cannot be printed"),
        help_text=gettext_lazy("Otherwise one such card stops the whole file."),
        required=False,
    )

    def __init__(self, deck: Deck, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.deck = deck
        edition, language = self.fields["edition"], self.fields["language"]
        assert isinstance(edition, EditionField)
        edition.queryset = deck.editions.only("deck", "name", "language")
        assert isinstance(language, forms.ChoiceField)
        language.choices = [(code, self._describe(code)) for code in deck.languages]

    def new_export(self) -> Export:
        """An edition has its own language."""
        chosen, edition = self.cleaned_data, self.cleaned_data["edition"]
        return Export(
            deck=self.deck,
            edition=edition,
            language=edition.language
            if edition
            else chosen["language"] or self.deck.source_language,
            preset_key=chosen["preset"],
            draft=chosen["draft"],
            skip_errors=chosen["skip_errors"],
        )

    def _describe(self, language: str) -> str:
        approved = usable_texts(self.deck, language).count()
        return _("%(language)s (%(approved)d of %(total)d approved)") % {
            "language": language_name(language),
            "approved": approved,
            "total": approved + len(missing_codes(self.deck, language)),
        }
