"""The pages that belong to no one area."""

import re

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.files.storage import default_storage
from django.db import connection
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control

PICTURE_NAME = re.compile(r"pictures/[0-9a-f]+\.(png|jpg)")


@login_required
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "cms/home.html")


def health(request: HttpRequest) -> JsonResponse:
    connection.ensure_connection()
    return JsonResponse({"status": "ok"})


@login_required
@cache_control(private=True, max_age=86400)
def picture(request: HttpRequest, name: str) -> FileResponse:
    if not any(map(request.user.has_perm, ("decks.view_cardtext", "play.view_game"))):
        raise PermissionDenied
    return picture_response(name)


def picture_response(name: str) -> FileResponse:
    if not PICTURE_NAME.fullmatch(name) or not default_storage.exists(name):
        raise Http404
    return FileResponse(default_storage.open(name))
