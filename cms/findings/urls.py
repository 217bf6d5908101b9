from django.urls import path

from cms.findings import views

app_name = "findings"
urlpatterns = [
    path("deck/<slug:slug>/findings/", views.deck_findings, name="deck"),
    path("deck/<slug:slug>/findings/dismiss/", views.dismiss, name="dismiss"),
    path("deck/<slug:slug>/findings/reopen/", views.reopen, name="reopen"),
    path("deck/<slug:slug>/findings/fix/", views.fix, name="fix"),
    path("deck/<slug:slug>/findings/recheck/", views.recheck, name="recheck"),
]
