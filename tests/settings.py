"""The real settings, in a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["DECKWRIGHT_DATA"] = tempfile.mkdtemp(prefix="deckwright-tests-")
atexit.register(shutil.rmtree, os.environ["DECKWRIGHT_DATA"], ignore_errors=True)

from cms.settings import *  # noqa: F403
from cms.settings import DATA_DIR, SQLITE

# In a file, so that a live server's threads each get a connection of their own, as in real use.
SQLITE["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
SQLITE["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Looks for static files on demand; otherwise every test client would list them all.
WHITENOISE_AUTOREFRESH = True
