from django.urls import path

from cms.editions import views

app_name = "editions"
urlpatterns = [
    path("deck/<slug:slug>/editions/", views.editions, name="list"),
    path("deck/<slug:slug>/editions/<int:edition_id>/", views.edition, name="edition"),
    path("deck/<slug:slug>/editions/compare/", views.comparison, name="compare"),
]
