from django.conf import settings
from django.db import models


class Invitation(models.Model):
    """A one-time link at which someone makes an account, or sets a new password for `user`.

    Only the link's digest is kept.
    """

    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    invitee = models.CharField(max_length=100, blank=True)
    roles = models.JSONField(default=list)
    languages = models.JSONField(default=list)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    inviter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )

    class Meta:
        ordering = ["expires_at"]

    def __str__(self) -> str:
        return self.invitee
