from django.db import models
from django.urls import reverse

MAX_EVENT_NAME_LENGTH = 80


class Evening(models.Model):
    """The games that share an event name. Their draws take turns by locking this row."""

    name = models.CharField(max_length=MAX_EVENT_NAME_LENGTH)
    # The name without case, accents or spare spaces, so that two referees need not type alike.
    key = models.TextField(unique=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("play:evening", args=[self.pk])
