from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect


class DeckwrightSite(admin.AdminSite):
    site_header = "Deckwright"
    site_title = "Deckwright"
    enable_nav_sidebar = False

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """The home page is the one front door."""
        return redirect("home")

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("home")

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        # The site is made before models may be imported.
        from cms.accounts.invitations import has_owner

        return super().login(request, {"has_owner": has_owner(), **(extra_context or {})})
