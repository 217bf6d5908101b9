from django.db import models
from django.utils.translation import gettext_lazy as _

MAX_TERM_LENGTH = 200


class GlossaryTerm(models.Model):
    """How a term is put from one language into another, in every deck.

    `translation` may list several, parted by semicolons. `key` is the term without its case.
    """

    source_language = models.CharField(max_length=20)
    target_language = models.CharField(max_length=20)
    key = models.TextField()
    term = models.CharField(_("term"), max_length=MAX_TERM_LENGTH)
    translation = models.CharField(_("translation"), max_length=MAX_TERM_LENGTH)
    note = models.TextField(_("note"), blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["source_language", "target_language", "key"], name="unique_glossary_term"
            )
        ]

    def __str__(self) -> str:
        return self.term
