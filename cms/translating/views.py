from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cms.translating.forms import TranslationForm
from cms.writing.preview import preview_response
from decks.composing import Composer
from decks.editing import CardEdit, save_edits
from decks.errors import Refusal
from decks.models import Card, CardText, Deck
from decks.permissions import is_editor, may_translate, needs, user_of
from decks.progress import progress_of_decks
from decks.state import Status

translator_only = needs("decks.change_cardtext")


@translator_only
def index(request: HttpRequest) -> HttpResponse:
    context = {"title": _("Translate"), "decks": progress_of_decks(Deck.objects.all())}
    return render(request, "cms/translating/index.html", context)


@translator_only
def start(request: HttpRequest, slug: str, language: str) -> HttpResponse:
    """Go to the first card that is not approved, or else to the first."""
    if not may_translate(user_of(request), language):
        raise PermissionDenied
    cards = Card.objects.filter(deck__slug=slug, archived=False)
    done = CardText.objects.filter(language=language, status=Status.APPROVED).values("card")
    card = cards.exclude(pk__in=done).first() or cards.first()
    if card is None:
        messages.info(request, _("The deck has no cards yet."))
        return redirect("translating:index")
    return redirect("translating:card", slug, language, card.pk)


@translator_only
def translate_card(request: HttpRequest, slug: str, language: str, card_id: int) -> HttpResponse:
    form = _open_form(request, slug, language, card_id)
    edit = form.edit
    assert edit.card is not None
    deck = edit.composer.deck
    following = deck.cards.filter(archived=False, sort_key__gt=edit.card.sort_key).first()
    if form.is_valid():
        try:
            if "_approve" in request.POST and is_editor(user_of(request)):
                edit.set_status(language, Status.APPROVED)
            save_edits(deck, [edit], author=user_of(request))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("%(code)s is saved.") % {"code": edit.after.code})
            return redirect("translating:card", slug, language, (following or edit.card).pk)
    context = {"title": edit.after.code, "deck": deck, "form": form, "following": following}
    return render(request, "cms/translating/card.html", context)


@translator_only
@require_POST
def preview(request: HttpRequest, slug: str, language: str, card_id: int) -> JsonResponse:
    form = _open_form(request, slug, language, card_id)
    if not form.is_valid():
        errors = [message for field in form.errors.values() for message in field]
        return JsonResponse({"findings": [{"level": "error", "message": e} for e in errors]})
    edit = form.edit
    card, source = edit.content(language), edit.content(edit.source_language)
    guides = "guides" in request.POST
    return preview_response(edit.composer.deck, card, source=source, guides=guides)


def _open_form(request: HttpRequest, slug: str, language: str, card_id: int) -> TranslationForm:
    card = get_object_or_404(Card, deck__slug=slug, pk=card_id)
    if language not in card.deck.target_languages:
        raise Http404
    if not may_translate(user_of(request), language):
        raise PermissionDenied
    data = request.POST if request.method == "POST" else None
    return TranslationForm(CardEdit(Composer(card.deck), card), language, data)
