from django.db import models


class Mark(models.Model):
    """One thing that happened to a card, for counting. It names no seat and holds no answer.

    It goes when the command at `depth` is undone, and outlives a game that is deleted.
    """

    class Kind(models.TextChoices):
        DRAWN = "drawn"
        # A settled round leaves one of these three. Ego and all-vs-all rounds are only played.
        RIGHT = "right"
        WRONG = "wrong"
        PLAYED = "played"
        REFUSED = "refused"
        SKIPPED = "skipped"
        DISPUTED = "disputed"

    game = models.ForeignKey(
        "play.Game", null=True, on_delete=models.SET_NULL, related_name="marks", db_index=False
    )
    depth = models.PositiveIntegerField()
    deck = models.ForeignKey(
        "decks.Deck", on_delete=models.CASCADE, related_name="+", db_index=False
    )
    code = models.TextField()
    kind = models.CharField(max_length=10, choices=Kind)

    class Meta:
        default_permissions = ()
        indexes = (
            models.Index(fields=("game", "depth"), name="mark_by_depth"),
            models.Index(fields=("deck", "code"), name="mark_by_card"),
        )

    def __str__(self) -> str:
        return f"{self.code}: {self.kind}"
