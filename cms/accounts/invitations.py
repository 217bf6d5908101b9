"""One-time links, in place of default passwords and a mail server."""

import hashlib
import secrets
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from cms.accounts.roles import OWNER
from cms.models import Invitation

LIFETIME = timedelta(days=7)


def has_owner() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def invite_first_owner() -> str | None:
    """A new link's path while the site has no owner. It replaces any earlier one."""
    if has_owner():
        return None
    Invitation.objects.filter(inviter=None).delete()
    return invite(roles=[OWNER])


def invite_back(user: User, inviter: User) -> str:
    """A link at which someone who has forgotten their password sets a new one."""
    Invitation.objects.filter(user=user).delete()
    return invite(user=user, invitee=user.username[:100], inviter=inviter)


def invite(**details: Any) -> str:
    """Returns the link's path, which cannot be had again."""
    token = secrets.token_urlsafe(24)
    expires_at = timezone.now() + LIFETIME
    Invitation.objects.create(digest=_digest(token), expires_at=expires_at, **details)
    return reverse("people:welcome", args=[token])


def open_invitations() -> QuerySet[Invitation]:
    """A link is good while its maker is an owner; the first start's, while nobody is."""
    stands = Q(inviter__is_superuser=True, inviter__is_active=True)
    if not has_owner():
        stands |= Q(inviter=None)
    return Invitation.objects.filter(stands, expires_at__gt=timezone.now()).exclude(
        user__is_active=False
    )


def lock_invitation(token: str) -> Invitation | None:
    return open_invitations().select_for_update(of=["self"]).filter(digest=_digest(token)).first()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
