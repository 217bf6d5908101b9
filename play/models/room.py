import secrets

from django.db import models
from django.urls import reverse

from play.models.game import new_token

# No vowels, so that no code spells a word, and nothing that looks like a digit.
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


class Room(models.Model):
    """How phones find a game: by the `token` in a QR code, or by typing the short `code`."""

    game = models.OneToOneField("play.Game", on_delete=models.CASCADE, related_name="room")
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    is_open = models.BooleanField(default=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("room:seats", args=[self.token])


class Phone(models.Model):
    """A phone's hold on a seat. A released one is kept, so that its choices stay secret."""

    game = models.ForeignKey("play.Game", on_delete=models.CASCADE, related_name="phones")
    seat = models.PositiveSmallIntegerField()
    token = models.CharField(max_length=32, unique=True, default=new_token)
    # From a cookie, so that scanning the code again leads back to the seat.
    device = models.CharField(max_length=32)
    joined_in_round = models.PositiveIntegerField()
    # The kinds of choice that the seat had already made in that round. This phone never sees them.
    inherited = models.JSONField(default=list)
    released_in_round = models.PositiveIntegerField(null=True)

    class Meta:
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(
                fields=("game", "seat"),
                condition=models.Q(released_in_round=None),
                name="one_phone_per_seat",
            ),
        )

    def __str__(self) -> str:
        return f"{self.game_id}: {self.seat}"

    def get_absolute_url(self) -> str:
        return reverse("room:phone", args=[self.token])


def seated_phones() -> models.QuerySet[Phone]:
    return Phone.objects.filter(released_in_round=None)
