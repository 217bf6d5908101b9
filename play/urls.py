from django.urls import path
from django.views.generic import TemplateView

app_name = "play"

urlpatterns = [
    path("", TemplateView.as_view(template_name="admin/base_site.html"), name="index"),
    path("new/", TemplateView.as_view(template_name="admin/base_site.html"), name="new"),
]
