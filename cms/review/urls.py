from django.urls import path

from cms.review import comments

app_name = "review"
urlpatterns = [
    path("card/<int:card_id>/comments/", comments.comment, name="comment"),
    path("card/<int:card_id>/comments/<int:comment_id>/", comments.resolve, name="resolve"),
]
