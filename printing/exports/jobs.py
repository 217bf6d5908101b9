"""An export's life: ordered, made by a worker, and taken up again if that worker dies.

Every write by a worker names the attempt that it is working on. A worker whose export has been
cancelled or given to another therefore finds out at its next write, and stops.
"""

import hashlib
import tempfile
import time
from dataclasses import asdict
from datetime import timedelta
from typing import IO

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django_tasks import TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

from printing.models import Export
from printing.print_run import Order, print_deck, print_edition
from printing.report import PrintRefused, Report

MOST_ATTEMPTS = 3
SILENCE_OF_A_DEAD_WORKER = timedelta(seconds=30)
_SECONDS_BETWEEN_HEARTBEATS = 0.5


class _NoLongerOursError(Exception):
    pass


@transaction.atomic
def order_export(export: Export) -> None:
    """Save a new export and queue it."""
    export.interface_language = translation.get_language() or settings.LANGUAGE_CODE
    export.save()
    _enqueue(export.pk, export.attempt)


def cancel_export(export: Export) -> None:
    unfinished = Export.objects.filter(pk=export.pk, status__in=Export.UNFINISHED)
    unfinished.update(status=Export.Status.CANCELLED)


@task()
def make_export(export_id: int, attempt: int) -> None:
    ours = _attempt(export_id, attempt)
    export = ours.select_related("deck").first()
    if not export or not ours.update(status=Export.Status.RUNNING, heard_from_at=timezone.now()):
        return
    with translation.override(export.interface_language):
        try:
            _make(export, ours)
        except _NoLongerOursError:
            return
        except PrintRefused as refusal:
            _fail(ours, str(refusal), refusal.report)
        except KeyboardInterrupt:
            _try_again(export)
        except OSError as error:
            _fail(ours, _("The file could not be saved: %(cause)s") % {"cause": error.strerror})
        except Exception:
            _fail(ours, _("Deckwright met a fault of its own. The server’s log has the details."))
            raise


def recover_stalled() -> None:
    """Queue again, or give up, each export whose worker has fallen silent."""
    now = timezone.now()
    queued = DBTaskResult.objects.filter(status=TaskResultStatus.READY).values("id")
    silent = Export.objects.filter(
        status__in=Export.UNFINISHED, heard_from_at__lt=now - SILENCE_OF_A_DEAD_WORKER
    )
    for export in silent.exclude(task_id__in=queued):
        running = DBTaskResult.objects.running().filter(pk__in=[export.task_id])
        running.update(status=TaskResultStatus.FAILED, finished_at=now)
        with translation.override(export.interface_language):
            _try_again(export)


def _attempt(export_id: int, attempt: int) -> QuerySet[Export]:
    return Export.objects.filter(pk=export_id, attempt=attempt, status__in=Export.UNFINISHED)


def _enqueue(export_id: int, attempt: int) -> None:
    Export.objects.filter(pk=export_id).update(task_id=make_export.enqueue(export_id, attempt).id)


def _make(export: Export, ours: QuerySet[Export]) -> None:
    last_beat = time.monotonic()

    def progress(done: int, total: int) -> None:
        nonlocal last_beat
        if time.monotonic() - last_beat >= _SECONDS_BETWEEN_HEARTBEATS:
            if not ours.update(percent=100 * done // total, heard_from_at=timezone.now()):
                raise _NoLongerOursError
            last_beat = time.monotonic()

    order = Order(export.preset, export.ordered_at, export.draft, export.skip_errors)
    # A nameless file, which the system removes however this process ends.
    with tempfile.TemporaryFile() as file:
        if export.edition:
            report = print_edition(export.edition, order, file, progress)
        else:
            report = print_deck(export.deck, export.language, order, file, progress)
        _deliver(export, ours, file, report)


def _deliver(export: Export, ours: QuerySet[Export], file: IO[bytes], report: Report) -> None:
    size = file.tell()
    file.seek(0)
    digest = hashlib.sha256()
    for chunk in File(file).chunks():
        digest.update(chunk)
    name, is_delivered = _storage_name(export), False
    try:
        name = default_storage.save(name, File(file))
        is_delivered = bool(
            ours.update(
                status=Export.Status.DONE,
                percent=100,
                stored_report=asdict(report),
                file=name,
                size=size,
                sha256=digest.hexdigest(),
            )
        )
    finally:
        if not is_delivered:
            default_storage.delete(name)


def _storage_name(export: Export) -> str:
    return f"exports/{export.pk}-{export.attempt}.pdf"


def _fail(ours: QuerySet[Export], message: str, report: Report | None = None) -> int:
    stored_report = asdict(report) if report else None
    return ours.update(status=Export.Status.FAILED, failure=message, stored_report=stored_report)


@transaction.atomic
def _try_again(export: Export) -> None:
    ours = _attempt(export.pk, export.attempt)
    if export.attempt >= MOST_ATTEMPTS:
        was_ours = _fail(ours, _("The export was interrupted each time that it was tried."))
    elif was_ours := ours.update(
        status=Export.Status.WAITING,
        attempt=F("attempt") + 1,
        percent=0,
        heard_from_at=timezone.now(),
    ):
        _enqueue(export.pk, export.attempt + 1)
    if was_ours:
        # The worker may have died while it was storing the file.
        default_storage.delete(_storage_name(export))
