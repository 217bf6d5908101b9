"""The real settings, for a server process that works on a running test's data."""

import os

from cms.settings import *  # noqa: F403
from cms.settings import DATABASES

DATABASES["default"]["NAME"] = os.environ["SHARED_DATABASE"]
SECRET_KEY = os.environ["SHARED_KEY"]
MEDIA_ROOT = os.environ["SHARED_FILES"]
# What `serve --lan` would find. It is an address for documentation, and is only ever shown.
LAN_SITES = ["http://192.0.2.7:8000"]
