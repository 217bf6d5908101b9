from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cms.writing.forms import CardForm, EgoCardForm, QuizCardForm
from cms.writing.preview import preview_response
from decks import labels
from decks.composing import Composer
from decks.content import Kind
from decks.editing import CardEdit, next_code, save_edits
from decks.editing.drafts import Draft
from decks.editing.normalising import clean_words
from decks.errors import ApprovalBlocked, EditConflict, ImpossibleCard
from decks.models import Card, Deck
from decks.state import Facts, Status, TextState

STATUS_BUTTONS = {"_review": Status.REVIEW, "_approve": Status.APPROVED}


def write_card(request: HttpRequest, card_id: str | None = None) -> HttpResponse:
    if card_id is None and "deck" not in request.GET:
        messages.info(request, _("Choose the deck that the new card belongs in."))
        return redirect("admin:decks_deck_changelist")
    form = _open_form(request, card_id)
    if form.is_valid():
        try:
            return _save(request, form.edit)
        except EditConflict as conflict:
            messages.error(request, str(conflict))
    edit = form.edit
    context = {
        "title": edit.after.code if edit.card else _("New card"),
        "deck": edit.composer.deck,
        "card": edit.card,
        "text": edit.before and edit.before.texts[edit.source_language],
        "form": form,
    }
    return render(request, "cms/writing/card.html", context)


@require_POST
def preview(request: HttpRequest, card_id: int | None = None) -> JsonResponse:
    form = _open_form(request, card_id)
    form.full_clean()
    edit, draft = form.edit, form.draft
    try:
        text = TextState(words=clean_words(draft.words))
    except ImpossibleCard as refusal:
        return JsonResponse({"findings": [{"level": "error", "message": str(refusal)}]})
    card = edit.composer.content(edit.after.code, draft.facts, edit.source_language, text)
    return preview_response(edit.composer.deck, card, guides="guides" in request.POST)


def _open_form(request: HttpRequest, card_id: str | int | None) -> CardForm:
    if not request.user.has_perm("decks.add_card" if card_id is None else "decks.change_card"):
        raise PermissionDenied
    if card_id is None:
        deck = get_object_or_404(Deck, slug=request.GET.get("deck"))
        edit = CardEdit(Composer(deck), code=next_code(deck))
        kind = request.GET.get("kind", "")
        facts = Facts(
            section=request.GET.get("section", ""),
            kind=Kind(kind) if kind in labels.KINDS else Kind.QUESTION,
        )
        shown = Draft(facts)
    else:
        if not str(card_id).isdecimal():
            raise Http404
        card = get_object_or_404(Card.objects.select_related("deck"), pk=card_id)
        edit = CardEdit(Composer(card.deck), card)
        shown = Draft.of(edit.after, edit.source_language)
    form_class = EgoCardForm if edit.composer.deck.is_ego else QuizCardForm
    return form_class(edit, request.POST if request.method == "POST" else None, shown=shown)


def _save(request: HttpRequest, edit: CardEdit) -> HttpResponse:
    assert isinstance(request.user, User)
    deck, values = edit.composer.deck, {"code": edit.after.code}
    level, message = messages.SUCCESS, _("%(code)s is saved.") % values
    for button, status in STATUS_BUTTONS.items():
        if button in request.POST:
            try:
                edit.set_status(edit.source_language, status)
            except ApprovalBlocked as blocked:
                message = _("%(code)s is saved, but cannot be approved yet. %(cause)s")
                level, message = messages.WARNING, message % {**values, "cause": blocked}
    save_edits(deck, [edit], author=request.user)
    messages.add_message(request, level, message)
    if "_addanother" in request.POST:
        facts = edit.after.facts
        query = {"deck": deck.slug, "section": facts.section, "kind": facts.kind.value}
        return redirect(reverse("admin:decks_card_add", query=query))
    assert edit.card is not None
    return redirect("admin:decks_card_change", edit.card.pk)
