from django.urls import path

from cms.review import comments, history, queue

app_name = "review"
urlpatterns = [
    path("deck/<slug:slug>/review/", queue.review, name="queue"),
    path("card/<int:card_id>/comments/", comments.comment, name="comment"),
    path("card/<int:card_id>/comments/<int:comment_id>/", comments.resolve, name="resolve"),
    path("card/<int:card_id>/history/", history.history, name="history"),
    path("card/<int:card_id>/history/<int:version>/restore/", history.restore, name="restore"),
    path("card/<int:card_id>/archive/", history.archive, name="archive"),
]
