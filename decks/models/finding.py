from django.db import models

from decks.models.card import Card


class OpenFinding(models.Model):
    """That a check finds something, not dismissed, in one language of a card.

    Kept so that lists can count and filter. The messages come from running the check again.
    """

    card = models.ForeignKey(Card, models.CASCADE, related_name="open_findings")
    language = models.CharField(max_length=20)
    check_id = models.CharField(max_length=50)
    level = models.CharField(max_length=10)

    def __str__(self) -> str:
        return f"{self.card} ({self.language}): {self.check_id}"
