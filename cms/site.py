from django.contrib import admin
from django.utils.translation import gettext_lazy as _


class DeckwrightSite(admin.AdminSite):
    site_header = "Deckwright"
    site_title = "Deckwright"
    index_title = _("Settings")
    site_url = None
    enable_nav_sidebar = False
