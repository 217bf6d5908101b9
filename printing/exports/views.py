from django.contrib.auth.decorators import login_required, permission_required
from django.db.models import Count, Q
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from decks.content import CardContent
from decks.editions import FrozenDeck
from decks.models import Deck
from decks.selection import contents, usable_texts
from printing.exports.forms import ExportForm
from printing.exports.jobs import cancel_export, order_export, recover_stalled
from printing.models import Export
from printing.output.imposition import CardTooLargeError
from printing.presets import PRESETS
from printing.preview import first_page_png

may_view = permission_required("printing.view_export", raise_exception=True)
may_order = permission_required("printing.add_export", raise_exception=True)

_RECENT_EXPORTS = 20
_SAMPLE_CARDS = 24
_SAMPLE_WIDTH = 440


@login_required
@may_view
def index(request: HttpRequest) -> HttpResponse:
    recover_stalled()
    decks = Deck.objects.annotate(card_count=Count("cards", filter=Q(cards__archived=False)))
    context = {
        "title": _("Print"),
        "decks": decks.order_by("name", "slug"),
        "exports": Export.objects.select_related("deck", "edition")[:_RECENT_EXPORTS],
    }
    return render(request, "printing/index.html", context)


@login_required
@may_order
def deck(request: HttpRequest, slug: str) -> HttpResponse:
    chosen = get_object_or_404(Deck, slug=slug)
    language = request.GET.get("language")
    if language not in chosen.languages:
        language = chosen.source_language
    posted = request.POST if request.method == "POST" else None
    form = ExportForm(
        chosen, posted, initial={"language": language, "edition": request.GET.get("edition")}
    )
    if form.is_valid():
        ordered = form.new_export()
        ordered.ordered_by_id = request.user.pk
        order_export(ordered)
        return redirect(ordered)
    context = {
        "title": _("Print %(deck)s") % {"deck": chosen.name},
        "deck": chosen,
        "form": form,
        "language": language,
        "presets": PRESETS.values(),
        "has_cards": chosen.cards.filter(archived=False).exists(),
        "has_editions": chosen.editions.exists(),
        "exports": chosen.exports.select_related("edition")[:_RECENT_EXPORTS],
    }
    return render(request, "printing/deck.html", context)


@login_required
@may_order
@never_cache
def sample(request: HttpRequest, slug: str, preset: str, page: int) -> HttpResponse:
    """Page 1 or 2 of what the preset makes of the deck's first cards."""
    chosen = get_object_or_404(Deck, slug=slug)
    if preset not in PRESETS or page not in (1, 2):
        raise Http404
    cards = _sample_cards(chosen, request.GET.get("language"), request.GET.get("edition", ""))
    try:
        png = first_page_png(cards, PRESETS[preset].imposition, skip=page - 1, width=_SAMPLE_WIDTH)
    except CardTooLargeError:
        raise Http404 from None
    return HttpResponse(png, content_type="image/png")


@login_required
@may_view
@never_cache
def export(request: HttpRequest, pk: int) -> HttpResponse:
    recover_stalled()
    found = get_object_or_404(Export.objects.select_related("deck"), pk=pk)
    context = {
        "title": found.deck.name,
        "export": found,
        "report": found.report,
        "has_file": _has_file(found),
    }
    return render(request, "printing/export.html", context)


@login_required
@may_view
@never_cache
def progress(request: HttpRequest, pk: int) -> JsonResponse:
    recover_stalled()
    found = get_object_or_404(Export, pk=pk)
    return JsonResponse(
        {
            "finished": found.is_finished,
            "label": found.get_status_display(),
            "percent": found.percent,
            "waited_long": found.has_waited_long,
        }
    )


@login_required
@may_order
@require_POST
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Export, pk=pk)
    cancel_export(found)
    return redirect(found)


@login_required
@may_view
def download(request: HttpRequest, pk: int) -> FileResponse:
    found = get_object_or_404(Export, pk=pk)
    if not _has_file(found):
        raise Http404
    return FileResponse(found.file.open("rb"), as_attachment=True, filename=found.file_name)


def _sample_cards(deck: Deck, language: str | None, edition_id: str) -> list[CardContent]:
    if edition_id.isdecimal():
        edition = get_object_or_404(deck.editions, pk=edition_id[:18])
        return list(FrozenDeck(edition).read(edition.cards.all()[:_SAMPLE_CARDS]))
    if language is None or language not in deck.languages:
        language = deck.source_language
    for texts in (
        usable_texts(deck, language),
        usable_texts(deck, language, drafts=True),
        usable_texts(deck, deck.source_language, drafts=True),
    ):
        if cards := list(contents(deck, texts[:_SAMPLE_CARDS])):
            return cards
    raise Http404


def _has_file(found: Export) -> bool:
    return bool(found.file.name and found.file.storage.exists(found.file.name))
