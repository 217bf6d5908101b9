import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.decorators import login_required, permission_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from play.engines.refusals import RefusedError
from play.log.clock import now
from play.log.games import start_game
from play.log.history import current_state
from play.log.stock import stock_of
from play.models import Game
from play.pages.forms import PLAYER_FIELDS, SetupForm
from play.roles.pieces import section_view
from play.roles.referee import referee_view
from play.roles.screen import screen_view
from play.wording.refusals import explain_refusal

GAMES_PER_PAGE = 24

Page = Callable[..., HttpResponse]


def _needs(*permissions: str) -> Callable[[Page], Page]:
    """A visitor is sent to log in; a user without the permission is told so."""
    return lambda page: login_required(permission_required(permissions, raise_exception=True)(page))


def _site_page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    return render(request, template, admin.site.each_context(request) | context | {"title": title})


@_needs("play.view_game")
def index(request: HttpRequest) -> HttpResponse:
    games = Game.objects.order_by("finished", "-updated_at")
    page = Paginator(games, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    rows = [(game, screen_view(game)) for game in page]
    return _site_page(request, "play/index.html", _("Play"), page=page, rows=rows)


@_needs("play.add_game", "play.view_game")
def new(request: HttpRequest, rematch_id: int | None = None) -> HttpResponse:
    initial: dict[str, Any] = {"language": get_language()}
    initial |= {
        name: request.GET[name] for name in ("deck", "language", "edition") if name in request.GET
    }
    if rematch_id is not None:
        initial = _as_before(get_object_or_404(Game, pk=rematch_id))
    form = SetupForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        values = form.cleaned_data
        try:
            game = start_game(
                values["deck"],
                values["language"],
                form.setup(),
                edition=values["edition"],
                pass_device=values["pass_device"],
                referee_id=request.user.pk,
            )
        except RefusedError as error:
            form.add_error(None, explain_refusal(error))
        else:
            return redirect(game)
    return _site_page(request, "play/new.html", _("New game"), form=form)


def _as_before(game: Game) -> dict[str, Any]:
    state = current_state(game)
    names = [state.seats[seat].name for seat in state.present]
    return {
        "deck": game.deck.slug if game.deck else None,
        "language": game.language,
        "edition": game.edition.name if game.edition else "",
        "teams": state.teams,
        "pass_device": game.pass_device,
        **asdict(state.rules),
        **dict(zip(PLAYER_FIELDS, names, strict=False)),
    }


@_needs("play.delete_game", "play.view_game")
def delete(request: HttpRequest, game_id: int) -> HttpResponse:
    game = get_object_or_404(Game, pk=game_id)
    if request.method != "POST":
        return _site_page(
            request, "play/delete.html", _("Delete the game?"), view=screen_view(game)
        )
    game.delete()
    messages.success(request, _("The game was deleted."))
    return redirect("play:index")


@login_required
def rules(request: HttpRequest) -> HttpResponse:
    return _site_page(request, "play/rules.html", _("The rules"))


@never_cache
@_needs("play.view_game")
def table(request: HttpRequest, game_id: int) -> HttpResponse:
    game = get_object_or_404(Game, pk=game_id)
    view = referee_view(game)
    sections = stock_of(game, teams=view["teams"]).sections()
    context = {
        "game": game,
        "view": json.dumps(view),
        "urls": json.dumps(_table_urls(request, game)),
        "now": str(now()),
        "sections": json.dumps([section_view(section) for section in sections]),
    }
    return render(request, "play/table.html", context)


def _table_urls(request: HttpRequest, game: Game) -> dict[str, str | None]:
    may_rematch = game.deck and request.user.has_perm("play.add_game")
    return {
        "rules": f"{reverse('play:rules')}#{game.setup['game']}",
        "rematch": reverse("play:rematch", args=[game.pk]) if may_rematch else None,
    }


@never_cache
@require_safe
def screen(request: HttpRequest, token: str) -> HttpResponse:
    game = get_object_or_404(Game, screen_token=token)
    context = {"game": game, "view": json.dumps(screen_view(game))}
    return render(request, "play/screen.html", context)


@never_cache
@require_safe
def screen_state(request: HttpRequest, token: str) -> HttpResponse:
    return JsonResponse(screen_view(get_object_or_404(Game, screen_token=token)))
