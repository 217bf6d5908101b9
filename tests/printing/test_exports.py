import hashlib
import io
import subprocess
import sys
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.core.files.storage import default_storage
from django.urls import reverse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from printing.exports import jobs
from printing.models import Export
from tests.builders import add_card
from tests.conftest import ROOT


@pytest.fixture
def order(owner_client, quiz_deck):
    add_card(quiz_deck, code="1", answer="Yes")

    def post(**fields):
        data = {"preset": "press", "language": "en", **fields}
        assert owner_client.post(reverse("printing:deck", args=["quiz"]), data).status_code == 302
        return Export.objects.latest("id")

    return post


def work(export):
    """Do as a worker does with the export's queued task."""
    export.refresh_from_db()
    queued = DBTaskResult.objects.ready().get(pk=export.task_id)
    queued.claim("worker")
    try:
        queued.task.call(*queued.args_kwargs["args"])
    finally:
        export.refresh_from_db()


def die(export, status=Export.Status.RUNNING):
    """Leave things as a worker does that was killed a while ago."""
    export.refresh_from_db()
    DBTaskResult.objects.get(pk=export.task_id).claim("dead worker")
    long_ago = timezone.now() - timedelta(minutes=1)
    Export.objects.filter(pk=export.pk).update(status=status, heard_from_at=long_ago)


def test_an_ordered_file_is_made_and_downloaded(order, owner_client):
    export = order()
    download = reverse("printing:download", args=[export.pk])
    assert owner_client.get(download).status_code == 404
    work(export)
    assert "1 card on 2 pages." in owner_client.get(export.get_absolute_url()).text
    response = owner_client.get(download)
    data = b"".join(response.streaming_content)
    assert 'filename="quiz-en-press.pdf"' in response["Content-Disposition"]
    assert data.endswith(b"%%EOF\n")
    assert (export.size, export.sha256) == (len(data), hashlib.sha256(data).hexdigest())


def test_a_failure_names_the_card_and_delivers_nothing(order, owner_client, quiz_deck):
    add_card(quiz_deck, "東?", code="BAD-2", answer="Yes", approve=False)
    export = order(draft="on")
    work(export)
    page = owner_client.get(export.get_absolute_url()).text
    assert (export.status, export.file.name) == ("failed", "")
    assert "BAD-2" in page
    assert "U+6771" in page


def test_a_file_that_is_gone_is_explained(order, owner_client):
    export = order()
    work(export)
    default_storage.delete(export.file.name)
    assert "no longer in the data folder" in owner_client.get(export.get_absolute_url()).text
    assert owner_client.get(reverse("printing:download", args=[export.pk])).status_code == 404


@pytest.mark.parametrize("status", Export.UNFINISHED)
def test_a_dead_workers_export_is_made_by_the_next(order, owner_client, status):
    export = order()
    die(export, status)
    half = default_storage.save(f"exports/{export.pk}-1.pdf", io.BytesIO(b"%PDF"))
    progress = owner_client.get(reverse("printing:progress", args=[export.pk])).json()
    assert progress["label"] == "Waiting"
    assert not default_storage.exists(half)
    assert not DBTaskResult.objects.running().exists()
    work(export)
    assert export.status == "done"


def test_an_export_that_kills_every_worker_is_given_up(order):
    export = order()
    for _ in range(jobs.MOST_ATTEMPTS):
        die(export)
        jobs.recover_stalled()
    export.refresh_from_db()
    assert export.status == "failed"
    assert not DBTaskResult.objects.ready().exists()


def test_a_long_wait_in_the_queue_is_not_taken_for_a_death(order):
    export = order()
    Export.objects.update(heard_from_at=timezone.now() - timedelta(hours=1))
    jobs.recover_stalled()
    export.refresh_from_db()
    assert (export.attempt, export.has_waited_long) == (1, True)


@pytest.mark.parametrize("seconds_between_heartbeats", [0, 1000])
def test_cancelling_stops_a_running_export(
    order, owner_client, monkeypatch, seconds_between_heartbeats
):
    export, print_deck = order(), jobs.print_deck

    def cancel_and_print(*arguments):
        owner_client.post(reverse("printing:cancel", args=[export.pk]))
        return print_deck(*arguments)

    monkeypatch.setattr(jobs, "print_deck", cancel_and_print)
    monkeypatch.setattr(jobs, "_SECONDS_BETWEEN_HEARTBEATS", seconds_between_heartbeats)
    work(export)
    assert export.status == "cancelled"
    assert not default_storage.exists(f"exports/{export.pk}-1.pdf")


@pytest.mark.parametrize(
    ("trouble", "status", "failure"),
    [
        (KeyboardInterrupt(), "waiting", ""),
        (OSError(28, "No space left"), "failed", "The file could not be saved: No space left"),
    ],
)
def test_trouble_leaves_no_job_running(order, monkeypatch, trouble, status, failure):
    def fail(*arguments):
        raise trouble

    monkeypatch.setattr(jobs, "print_deck", fail)
    export = order()
    work(export)
    assert (export.status, export.failure) == (status, failure)


def test_a_wrong_choice_is_refused_on_the_page(owner_client, quiz_deck):
    add_card(quiz_deck, answer="Yes")
    data = {"preset": "papyrus", "language": "da"}
    page = owner_client.post(reverse("printing:deck", args=["quiz"]), data).text
    assert page.count("is not one of the available choices") == 2
    assert not Export.objects.exists()


def test_each_page_needs_a_login_and_its_permission(order, client, outsider):
    export = order()
    work(export)
    viewing = [reverse("printing:index")] + [
        reverse(f"printing:{name}", args=[export.pk]) for name in ("export", "progress", "download")
    ]
    ordering = [
        reverse("printing:deck", args=["quiz"]),
        reverse("printing:sample", args=["quiz", "press", 2]),
    ]
    client.logout()
    assert {client.get(url).status_code for url in viewing + ordering} == {302}
    client.force_login(outsider)
    assert {client.get(url).status_code for url in viewing + ordering} == {403}
    outsider.user_permissions.add(Permission.objects.get(codename="view_export"))
    assert {client.get(url).status_code for url in viewing} == {200}
    assert {client.get(url).status_code for url in ordering} == {403}
    assert client.post(reverse("printing:cancel", args=[export.pk])).status_code == 403
    outsider.user_permissions.add(Permission.objects.get(codename="add_export"))
    assert {client.get(url).status_code for url in ordering} == {200}


ORDER_AND_WAIT = """
import subprocess, sys, time
from printing.exports.jobs import order_export
from printing.models import Export
from tests.builders import add_card, make_deck

deck = make_deck("quiz", "hjernevrider", ["Mixed"])
add_card(deck, answer="Yes")
order_export(Export(deck=deck, language="en", preset_key="home-a4"))
worker = subprocess.Popen([sys.executable, "manage.py", "worker", "--parent-pipe"], stdin=-1)
while not Export.objects.get().is_finished and worker.poll() is None:
    time.sleep(0.1)
worker.communicate()
print(Export.objects.get().status, worker.returncode)
"""


def test_a_real_worker_does_the_job_and_stops_with_its_parent(site_environment):
    result = subprocess.run(
        [sys.executable, "manage.py", "shell", "--no-imports", "-c", ORDER_AND_WAIT],
        cwd=ROOT,
        env=site_environment,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert (result.stdout, result.stderr) == ("done 0\n", "")
