"""The faces and findings that follow the typing."""

import base64
from typing import Any, Literal

from django.http import JsonResponse

from decks.checks import run_checks
from decks.content import CardContent
from decks.models import Deck
from printing.preview import face_png

FACE_WIDTH = 520
SIDES: tuple[Literal["front", "back"], ...] = ("front", "back")


def preview_response(
    deck: Deck, card: CardContent, *, source: CardContent | None = None, guides: bool, **more: Any
) -> JsonResponse:
    faces = {side: face_png(card, side, width=FACE_WIDTH, guides=guides) for side in SIDES}
    return JsonResponse(
        {
            "faces": {
                side: "data:image/png;base64," + base64.b64encode(png).decode()
                for side, png in faces.items()
            },
            "findings": [
                {"check": found.check, "level": found.level, "message": found.message}
                for found in run_checks(card, source)
            ],
            **more,
        }
    )
