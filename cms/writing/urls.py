from django.urls import path

from cms.writing import views

app_name = "writing"
urlpatterns = [path("pictures/", views.upload_picture, name="upload_picture")]
