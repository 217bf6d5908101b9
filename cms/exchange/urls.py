from django.urls import path

from cms.exchange import views

FILES = "<slug:slug>/<slug:language>/files/"

app_name = "exchange"
urlpatterns = [
    path(FILES, views.files, name="files"),
    path(f"{FILES}download/", views.download, name="download"),
    path(f"{FILES}preview/", views.preview, name="preview"),
]
