from typing import Any

from django.contrib import admin
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from cms.templatetags.cards import status_badge
from cms.writing import views as writing
from decks.models import Card, CardText, Deck


class DeckFilter(admin.SimpleListFilter):
    title = _("deck")
    parameter_name = "deck"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(Deck.objects.values_list("slug", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Card]) -> QuerySet[Card]:
        return queryset.filter(deck__slug=self.value()) if self.value() else queryset


@admin.register(Card)
class CardAdmin(admin.ModelAdmin[Card]):
    list_display = ["code", "prompt", "section", "kind", "status"]
    list_filter = [DeckFilter, "kind"]
    list_select_related = ["section"]
    search_fields = ["code", "texts__prompt"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Card]:
        source = CardText.objects.filter(card=OuterRef("pk"), language=OuterRef("language"))
        return (
            super()
            .get_queryset(request)
            .annotate(language=F("deck__source_language"))
            .annotate(prompt=Subquery(source.values("prompt")))
            .annotate(status=Subquery(source.values("status")))
        )

    @admin.display(description=_("Question or task"))
    def prompt(self, card: Any) -> str:
        return Truncator(card.prompt).chars(120)

    @admin.display(description=_("status"))
    def status(self, card: Any) -> str:
        return status_badge(card.status)

    def has_delete_permission(self, request: HttpRequest, obj: Card | None = None) -> bool:
        """Cards are archived, so that no code is used twice."""
        return False

    def get_urls(self) -> list[Any]:
        preview = self.admin_site.admin_view(writing.preview)
        return [
            path("add/preview/", preview, name="decks_card_preview"),
            path("<int:card_id>/change/preview/", preview, name="decks_card_preview"),
            *super().get_urls(),
        ]

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        return writing.write_card(request)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        return writing.write_card(request, object_id)
