from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from decks.models import Deck
from decks.permissions import may_translate, needs, user_of


@needs("decks.change_cardtext")
def files(request: HttpRequest, slug: str, language: str) -> HttpResponse:
    deck = get_object_or_404(Deck, slug=slug)
    if not may_translate(user_of(request), language):
        raise PermissionDenied
    context = {"title": _("Translation files"), "deck": deck, "language": language}
    return render(request, "cms/exchange/files.html", context)
