from django.urls import path

from cms.themes import views

app_name = "themes"
urlpatterns = [
    path("deck/<slug:slug>/theme/", views.edit, name="edit"),
    path("deck/<slug:slug>/theme/preview/", views.preview, name="preview"),
]
