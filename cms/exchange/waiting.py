"""Keeps an upload and its preview on disk while its sender decides."""

import json
import re
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from django.conf import settings
from django.contrib.auth.models import User

from decks.models import Deck

SECONDS_KEPT = 24 * 60 * 60
TOKEN = re.compile("[0-9a-f]{32}")


@dataclass(frozen=True)
class WaitingUpload:
    """Only its sender finds it, and only under the deck and the language that it was sent for."""

    user: User
    deck: Deck
    language: str
    token: str

    @classmethod
    def store(cls, user: User, deck: Deck, language: str, data: bytes) -> Self:
        _folder().mkdir(exist_ok=True)
        _forget_abandoned()
        upload = cls(user, deck, language, secrets.token_hex(16))
        upload._path("upload").write_bytes(data)
        return upload

    def read_data(self) -> bytes:
        return self._path("upload").read_bytes()

    def read_preview(self) -> dict[str, Any]:
        """Raises `FileNotFoundError`, as `read_data` does, once the upload is gone."""
        return dict(json.loads(self._path("json").read_text(encoding="utf-8")))

    def write_preview(self, preview: dict[str, Any]) -> None:
        self._path("json").write_text(json.dumps(preview), encoding="utf-8")

    def discard(self) -> None:
        for kind in ("json", "upload"):
            self._path(kind).unlink(missing_ok=True)

    def _path(self, kind: str) -> Path:
        if not TOKEN.fullmatch(self.token):
            raise FileNotFoundError(self.token)
        return _folder() / f"{self.user.pk}-{self.deck.pk}-{self.language}-{self.token}.{kind}"


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "waiting-translations"


def _forget_abandoned() -> None:
    for path in _folder().iterdir():
        with suppress(FileNotFoundError):  # Another request was quicker.
            if path.stat().st_mtime < time.time() - SECONDS_KEPT:
                path.unlink()
