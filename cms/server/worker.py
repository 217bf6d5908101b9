"""Keeps an export worker running beside the server.

It is a process of its own, since rendering in a thread would stall the games.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

SECONDS_BEFORE_RESTART = 2
SECONDS_TO_STOP = 5


@contextmanager
def running_worker() -> Iterator[None]:
    stopping = threading.Event()
    supervisor = threading.Thread(target=_supervise, args=[stopping], daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()


def _supervise(stopping: threading.Event) -> None:
    while not stopping.is_set():
        worker = _start()
        while not stopping.wait(SECONDS_BEFORE_RESTART) and worker.poll() is None:
            pass
        try:
            # Closes the worker's standard input, which is its sign to stop. The system does the
            # same if this process is killed, so no worker is left behind.
            worker.communicate(timeout=SECONDS_TO_STOP)
        except subprocess.TimeoutExpired:
            worker.kill()
            worker.wait()


def _start() -> subprocess.Popen[bytes]:
    search_path = [str(settings.PACKAGE_DIR.parent), os.environ.get("PYTHONPATH", "")]
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "cms", "worker", "--parent-pipe"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, search_path))},
    )
