"""Puts a command's file where the user asked for it."""

import secrets
import shutil
from pathlib import Path
from typing import IO

from django.utils.translation import gettext as _

from decks.errors import Refusal


def check_destination(output: Path) -> None:
    if output.is_dir():
        raise Refusal(_("%(path)s is a folder. Name the file to write.") % {"path": output})
    if not output.parent.is_dir():
        raise Refusal(_("There is no folder %(path)s.") % {"path": output.parent})


def deliver(file: IO[bytes], output: Path) -> None:
    """Replace the output in one step, so that it is always the old file or the whole new one."""
    file.seek(0)
    if output.exists() and not output.is_file():
        with output.open("wb") as pipe_or_device:
            shutil.copyfileobj(file, pipe_or_device)
        return
    target = output.resolve()
    partial = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with partial.open("xb") as copy:
            shutil.copyfileobj(file, copy)
        partial.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(output)) from error
    finally:
        partial.unlink(missing_ok=True)
