from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from decks.models import Deck
from decks.permissions import needs


@needs("decks.view_card")
def deck_page(request: HttpRequest, slug: str) -> HttpResponse:
    deck = get_object_or_404(Deck, slug=slug)
    return render(request, "cms/overview/deck.html", {"title": deck.name, "deck": deck})
