from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from decks.languages import language_name
from decks.models import Deck, Edition
from printing.presets import PRESETS, Preset
from printing.report import Report


class Export(models.Model):
    """A file that someone ordered on the web, and how far the worker has come with it."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        RUNNING = "running", _("Being made")
        DONE = "done", _("Ready")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    UNFINISHED = (Status.WAITING, Status.RUNNING)

    deck = models.ForeignKey(Deck, models.CASCADE, related_name="exports")
    language = models.CharField(max_length=20)
    edition = models.ForeignKey(Edition, models.CASCADE, null=True, related_name="+")
    preset_key = models.CharField(max_length=40)
    draft = models.BooleanField(default=False)
    skip_errors = models.BooleanField(default=False)
    ordered_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    ordered_at = models.DateTimeField(default=timezone.now)
    # The worker writes its messages in the language that the user was reading.
    interface_language = models.CharField(max_length=20)

    status = models.CharField(max_length=20, choices=Status, default=Status.WAITING, db_index=True)
    task_id = models.UUIDField(null=True)
    attempt = models.PositiveSmallIntegerField(default=1)
    heard_from_at = models.DateTimeField(default=timezone.now)
    percent = models.PositiveSmallIntegerField(default=0)

    failure = models.TextField(blank=True)
    stored_report = models.JSONField(null=True)
    file = models.FileField(blank=True)
    size = models.PositiveBigIntegerField(default=0)
    sha256 = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["-ordered_at", "-id"]
        verbose_name = _("export")
        verbose_name_plural = _("exports")

    def __str__(self) -> str:
        return self.file_name

    def get_absolute_url(self) -> str:
        return reverse("printing:export", args=[self.pk])

    @property
    def preset(self) -> Preset:
        return PRESETS[self.preset_key]

    @property
    def report(self) -> Report | None:
        return Report.from_json(self.stored_report) if self.stored_report else None

    @property
    def language_name(self) -> str:
        return language_name(self.language)

    @property
    def file_name(self) -> str:
        edition = slugify(self.edition.name, allow_unicode=True) if self.edition else ""
        parts = (self.deck.slug, edition, self.language, self.preset_key, self.draft * "draft")
        return "-".join(filter(None, parts)) + ".pdf"

    @property
    def is_finished(self) -> bool:
        return self.status not in self.UNFINISHED

    @property
    def has_waited_long(self) -> bool:
        waited = timezone.now() - self.heard_from_at
        return self.status == self.Status.WAITING and waited > timedelta(seconds=15)
