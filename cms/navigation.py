"""The things people come for, as shown in the header and on the home page."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Area:
    key: str
    title: StrOrPromise
    summary: StrOrPromise
    route: str
    permission: str
    path_prefix: str | tuple[str, ...]
    # An owner has every permission, but is no print shop.
    for_owners: bool = True

    @property
    def url(self) -> str:
        return reverse(self.route)


AREAS = (
    Area(
        "edit",
        _("Edit"),
        _("Write cards, check them and approve them for print and play."),
        "admin:decks_deck_changelist",
        "decks.view_card",
        ("/admin/deck", "/admin/card/"),
    ),
    Area(
        "translate",
        _("Translate"),
        _("Put a deck into another language, a card at a time."),
        "translating:index",
        "decks.change_cardtext",
        "/translate/",
    ),
    Area(
        "jobs",
        _("Print jobs"),
        _("Fetch the files that are handed to you, and say how each job stands."),
        "printing:jobs",
        "printing.receive_handover",
        "/print/jobs/",
        for_owners=False,
    ),
    Area(
        "print",
        _("Print"),
        _("Make a file for a print shop, or sheets for your own printer."),
        "printing:index",
        "printing.view_export",
        "/print/",
    ),
    Area(
        "play",
        _("Play"),
        _("Referee a game of Ego or Hjernevrider on this device."),
        "play:index",
        "play.view_game",
        "/play/",
    ),
)


def context(request: HttpRequest) -> dict[str, Any]:
    # A request that failed early, such as one for an unknown host, has no user.
    user = getattr(request, "user", None)
    areas = [
        area
        for area in AREAS
        if user and user.has_perm(area.permission) and (area.for_owners or not user.is_superuser)
    ]
    current = next((area for area in areas if request.path.startswith(area.path_prefix)), None)
    return {"areas": areas, "current_area": current}
