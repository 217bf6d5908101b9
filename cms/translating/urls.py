from django.urls import path

from cms.translating import glossary, lists, names, workbench

DECK = "<slug:slug>/<slug:language>/"
CARD = f"{DECK}<int:card_id>/"

app_name = "translating"
urlpatterns = [
    path("", lists.index, name="index"),
    path(DECK, lists.cards, name="cards"),
    path(f"{DECK}start/", lists.start, name="start"),
    path(f"{DECK}glossary/", glossary.glossary, name="glossary"),
    path(f"{DECK}names/", names.names, name="names"),
    path(CARD, workbench.translate_card, name="card"),
    path(f"{CARD}preview/", workbench.preview, name="preview"),
    path(f"{CARD}suggestions/", workbench.suggestions, name="suggestions"),
]
