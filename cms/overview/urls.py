from django.urls import path

from cms.overview import faces, views

app_name = "overview"
urlpatterns = [
    path("deck/<slug:slug>/", views.deck_page, name="deck"),
    path("deck/<slug:slug>/gallery/", views.gallery, name="gallery"),
    path("card/<int:card_id>/face/<slug:language>/<slug:side>.png", faces.face, name="face"),
]
