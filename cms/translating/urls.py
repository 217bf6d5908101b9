from django.urls import path

from cms.translating import views

app_name = "translating"
urlpatterns = [
    path("", views.index, name="index"),
    path("<slug:slug>/<slug:language>/", views.start, name="start"),
    path("<slug:slug>/<slug:language>/<int:card_id>/", views.translate_card, name="card"),
    path("<slug:slug>/<slug:language>/<int:card_id>/preview/", views.preview, name="preview"),
]
