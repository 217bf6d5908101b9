from django.urls import path

from printing.exports import views

app_name = "printing"

urlpatterns = [
    path("", views.index, name="index"),
    path("decks/<slug:slug>/", views.deck, name="deck"),
    path("decks/<slug:slug>/<slug:preset>-<int:page>.png", views.sample, name="sample"),
    path("exports/<int:pk>/", views.export, name="export"),
    path("exports/<int:pk>/progress/", views.progress, name="progress"),
    path("exports/<int:pk>/cancel/", views.cancel, name="cancel"),
    path("exports/<int:pk>/download/", views.download, name="download"),
]
