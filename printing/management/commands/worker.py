import _thread
import ctypes
import logging
import os
import secrets
import signal
import sys
import threading
import time
from argparse import ArgumentParser
from contextlib import suppress
from types import FrameType
from typing import Any

from django.db import close_old_connections
from django_tasks_db.management.commands.db_worker import Worker
from django_tasks_db.models import DBTaskResult

from decks.commandline import DeckwrightCommand
from decks.spreadsheets.uploads.jobs import clear_up_imports
from printing.exports.jobs import recover_stalled

_SECONDS_BETWEEN_LOOKS = 0.4
_SECONDS_BETWEEN_CLEARINGS = 60
_NICENESS = 10
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000


class Command(DeckwrightCommand):
    help = "Make the exports that are ordered on the web. `serve` starts one by itself."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--parent-pipe", action="store_true", help="stop when standard input is closed"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self._stopping = False
        _lower_priority()
        with suppress(KeyboardInterrupt):
            for stop_signal in (signal.SIGINT, signal.SIGTERM):
                signal.signal(stop_signal, self._stop)
            if options["parent_pipe"]:
                threading.Thread(target=_interrupt_at_end_of_input, daemon=True).start()
            next_clearing = time.monotonic()
            while not self._stopping:
                close_old_connections()
                recover_stalled()
                if time.monotonic() >= next_clearing:
                    clear_up_imports()
                    next_clearing = time.monotonic() + _SECONDS_BETWEEN_CLEARINGS
                # Looking first spares SQLite the write lock that claiming a task takes.
                if DBTaskResult.objects.ready().exists():
                    _run_next_task()
                else:
                    time.sleep(_SECONDS_BETWEEN_LOOKS)

    def _stop(self, signal_number: int, frame: FrameType | None) -> None:
        """Break off at once. A running task swallows the exception, hence the flag as well."""
        if not self._stopping:
            self._stopping = True
            # The queue would log the interruption as a task's failure, with a traceback.
            logging.getLogger("django_tasks").disabled = True
            raise KeyboardInterrupt


def _lower_priority() -> None:
    """Let the games on this machine go first."""
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        with suppress(OSError):
            os.nice(_NICENESS)


def _interrupt_at_end_of_input() -> None:
    # Not through sys.stdin, whose lock would still be held when the interpreter shuts down.
    while os.read(sys.stdin.fileno(), 1024):
        pass
    _thread.interrupt_main()


def _run_next_task() -> None:
    Worker(
        queue_names=["*"],
        excluded_queue_names=[],
        backend_name="default",
        worker_id=secrets.token_hex(16),
        interval=0,
        batch=True,
        max_tasks=1,
        startup_delay=False,
    ).run()
