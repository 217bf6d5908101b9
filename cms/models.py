from django.db import models
from django.utils.translation import gettext_lazy as _


class Invitation(models.Model):
    """A one-time link at which someone makes their own account. Only its digest is kept."""

    digest = models.CharField(max_length=64, unique=True)
    makes_owner = models.BooleanField(default=False)
    expires_at = models.DateTimeField(_("expires"))

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return self.digest[:8]
