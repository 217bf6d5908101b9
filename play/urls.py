from django.urls import path

from play.pages import records, setup, views
from play.room.pages import screen

app_name = "play"

urlpatterns = [
    path("", views.index, name="index"),
    path("new/", setup.new, name="new"),
    path("rules/", views.rules, name="rules"),
    path("<int:game_id>/", views.table, name="table"),
    path("<int:rematch_id>/again/", setup.rematch, name="rematch"),
    path("<int:game_id>/ledger/", records.ledger, name="ledger"),
    path("evening/<int:evening_id>/", records.evening, name="evening"),
    path("evening/<int:evening_id>/results.csv", records.evening_csv, name="evening_csv"),
    path("<int:game_id>/delete/", views.delete, name="delete"),
    path("screen/<slug:token>/", screen, name="screen"),
]
