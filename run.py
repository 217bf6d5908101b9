#!/usr/bin/env python3
"""Runs Deckwright from a clone, setting up .venv first if needed.

python3 run.py          serve
python3 run.py test     run the tests
python3 run.py ARGS...  any other command; `help` lists them
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# In the order of the files, so that the slow browser tests are not left for last.
IN_PARALLEL = ("-n", "auto", "--maxprocesses", "4", "--dist", "loadfile", "--no-loadscope-reorder")


def make_venv() -> None:
    finished = VENV / "finished"
    if finished.exists() and PYTHON.exists():
        return
    print("Setting up .venv; this happens only once.", file=sys.stderr)
    try:
        for stamp in VENV.glob("*.installed"):
            stamp.unlink()
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit("This Python cannot make a .venv. On Debian or Ubuntu, install python3-venv.")
    except OSError as error:
        sys.exit(f"Cannot make {VENV} ({error.strerror}); put the clone where you can write.")
    finished.touch()


def install(name: str, lock: Path) -> None:
    stamp = VENV / f"{name}.installed"
    digest = hashlib.sha256(lock.read_bytes()).digest()
    if stamp.exists() and stamp.read_bytes() == digest:
        return
    print(f"Installing the {name} packages.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Standard output belongs to the command, which may be asked for nothing but JSON.
    if subprocess.call([*pip, "-r", str(lock)], stdout=sys.stderr):
        sys.exit("The packages could not be installed. Check the connection and try again.")
    stamp.write_bytes(digest)


def hand_over(*arguments: str) -> None:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    try:  # On Windows, exec would give the prompt back while the command still runs.
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(130)


def main(arguments: "list[str]") -> None:  # Quoted, so that an old Python gets as far as the check.
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Deckwright needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    make_venv()
    install("Deckwright", ROOT / "requirements.txt")
    if arguments[:1] == ["test"]:
        install("development", ROOT / "tests" / "requirements.txt")
        os.chdir(ROOT)
        hand_over("-m", "pytest", *IN_PARALLEL, *arguments[1:])
    hand_over(str(ROOT / "manage.py"), *(arguments or ["serve"]))


if __name__ == "__main__":
    main(sys.argv[1:])
