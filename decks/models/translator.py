from django.conf import settings
from django.db import models


class TranslatorLanguage(models.Model):
    """A language that a translator may work in."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="translator_languages"
    )
    language = models.CharField(max_length=20)

    class Meta:
        ordering = ["language"]
        constraints = [
            models.UniqueConstraint(fields=["user", "language"], name="unique_translator_language")
        ]

    def __str__(self) -> str:
        return self.language
