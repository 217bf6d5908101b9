from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class CmsConfig(AppConfig):
    name = "cms"
    verbose_name = "Deckwright"
    default = True


class SiteAdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "cms.site.DeckwrightSite"
