import json
import subprocess
import sys

from tests.conftest import ROOT
from tests.printing.killed_worker import script


def test_a_killed_workers_job_is_finished_by_the_next_and_leaves_no_half_file(site_environment):
    """The first worker also beats while it makes no progress; the second stops with its parent."""
    command = ["manage.py", "shell", "--no-imports", "-c"]
    result = subprocess.run(
        [sys.executable, *command, script("kill_one_worker_and_start_another")],
        cwd=ROOT,
        env=site_environment,
        capture_output=True,
        encoding="utf-8",
        timeout=240,
    )
    assert result.stderr == ""
    seen = json.loads(result.stdout)
    assert seen["after the kill"] == ["running", False]
    assert seen["in the end"] == ["done", ["1-2"], 0]
    assert seen["abandoned uploads"] == 0
    if "niceness" in seen:
        parent, worker = seen["niceness"]
        assert worker >= min(parent + 10, 19)
