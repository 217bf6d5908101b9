"""One-time links, in place of default passwords and a mail server."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from cms.models import Invitation

LIFETIME = timedelta(days=7)


def has_owner() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def invite_first_owner() -> str | None:
    """A new link's path while the site has no owner. It replaces any earlier one."""
    if has_owner():
        return None
    Invitation.objects.all().delete()
    token = secrets.token_urlsafe(24)
    Invitation.objects.create(
        digest=_digest(token), makes_owner=True, expires_at=timezone.now() + LIFETIME
    )
    return reverse("welcome", args=[token])


def open_invitations(token: str) -> QuerySet[Invitation]:
    found = Invitation.objects.filter(digest=_digest(token), expires_at__gt=timezone.now())
    return found.exclude(makes_owner=True) if has_owner() else found


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
