from django.urls import path

from cms.exchange import views

app_name = "exchange"
urlpatterns = [
    path("<slug:slug>/<slug:language>/files/", views.files, name="files"),
]
