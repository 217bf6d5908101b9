from django.urls import path

from play.pages import views

app_name = "play"

urlpatterns = [
    path("", views.index, name="index"),
    path("new/", views.new, name="new"),
    path("rules/", views.rules, name="rules"),
    path("<int:game_id>/", views.table, name="table"),
    path("<int:rematch_id>/again/", views.new, name="rematch"),
    path("<int:game_id>/delete/", views.delete, name="delete"),
    path("screen/<slug:token>/", views.screen, name="screen"),
    path("screen/<slug:token>/state/", views.screen_state, name="screen_state"),
]
