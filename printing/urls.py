from django.urls import path

from printing.exports import saved_views, views
from printing.handover import editor_views, shop_views

app_name = "printing"

urlpatterns = [
    path("", views.index, name="index"),
    path("decks/<slug:slug>/", views.deck, name="deck"),
    path("decks/<slug:slug>/outlook/", views.outlook, name="outlook"),
    path("exports/<int:pk>/", views.export, name="export"),
    path("exports/<int:pk>/progress/", views.progress, name="progress"),
    path("exports/<int:pk>/cancel/", views.cancel, name="cancel"),
    path("exports/<int:pk>/again/", views.again, name="again"),
    path("exports/<int:pk>/delete/", views.delete, name="delete"),
    path("exports/<int:pk>/download/", views.download, name="download"),
    path("exports/<int:pk>/<int:page>.png", views.thumbnail, name="thumbnail"),
    path("exports/<int:pk>/hand-over/", editor_views.hand_over, name="hand_over"),
    path("printers/", saved_views.printers, name="printers"),
    path("printers/new/", saved_views.printer, name="new_printer"),
    path("printers/<int:printer_id>/", saved_views.printer, name="printer"),
    path("presets/", saved_views.presets, name="presets"),
    path("presets/new/", saved_views.preset, name="new_preset"),
    path("presets/<int:preset_id>/", saved_views.preset, name="preset"),
    path("hand-overs/", editor_views.handovers, name="handovers"),
    path("hand-overs/<int:handover_id>/", editor_views.handover, name="handover"),
    path("hand-overs/<int:handover_id>/ticket/", editor_views.ticket, name="ticket"),
    path("hand-overs/<int:handover_id>/withdraw/", editor_views.withdraw, name="withdraw"),
    path("jobs/", shop_views.jobs, name="jobs"),
    path("jobs/<slug:token>/", shop_views.job, name="job"),
    path("jobs/<slug:token>/file/", shop_views.file, name="job_file"),
    path("jobs/<slug:token>/ticket/", shop_views.ticket, name="job_ticket"),
    path("jobs/<slug:token>/<int:page>.png", shop_views.thumbnail, name="job_thumbnail"),
]
