"""Finds the colours in a PDF's bytes. pdfium cannot: it turns all that it reads into RGB."""

import io
import mmap
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.utils.translation import gettext as _
from PIL import Image, ImageMath

from printing.output.colour import Device, Press

_LENGTH = re.compile(rb"/Length (\d+)")
_NOT_A_DRAWING = re.compile(rb"/Length1 |/N \d|/Metadata")
_STRING = re.compile(rb"\((?:[^\\)]|\\.)*\)", re.DOTALL)
_OPERATOR = re.compile(rb" (rg|RG|g|G|k|K)\s")
_SPACES = {b"rg": "RGB", b"g": "Gray", b"k": "CMYK"}
_INK_TOLERANCE = 0.5

_Bytes = bytes | mmap.mmap


def colour_faults(file: IO[bytes], device: Device, every: int) -> Iterator[str]:
    """Looks at all pictures, at the output intent, and at one drawing in `every`."""
    with _mapped(file) as data:
        drawings = 0
        for head, start, end in _streams(data):
            if b"/Image" in head:
                yield from _picture_faults(head, data[start:end], device)
            elif not _NOT_A_DRAWING.search(head):
                if drawings % every == 0:
                    yield from _drawing_faults(_decoded(head, data[start:end]), device)
                drawings += 1
        if isinstance(device, Press):
            has_profile = data.rfind(b"/DestOutputProfile") >= 0 if device.embeds_profile else True
            if data.rfind(b"/OutputConditionIdentifier") < 0 or not has_profile:
                yield _("The file lacks its output intent or its ICC profile.")


@contextmanager
def _mapped(file: IO[bytes]) -> Iterator[_Bytes]:
    if isinstance(file, io.BytesIO):
        yield file.getvalue()
    else:
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            yield data


def _streams(data: _Bytes) -> Iterator[tuple[bytes, int, int]]:
    """Each stream's dictionary, and where its bytes start and end."""
    position = 0
    while (keyword := data.find(b"\nstream\n", position)) >= 0:
        head = data[data.rfind(b" obj", position, keyword) : keyword]
        start = position = keyword + len(b"\nstream\n")
        if length := _LENGTH.search(head):
            position += int(length[1])
            yield head, start, position


def _decoded(head: bytes, stream: bytes) -> bytes:
    return zlib.decompress(stream) if b"/FlateDecode" in head else stream


def _drawing_faults(drawing: bytes, device: Device) -> Iterator[str]:
    drawing = _STRING.sub(b"", drawing)
    for found in _OPERATOR.finditer(drawing):
        space = _SPACES[found[1].lower()]
        if (space == "CMYK") != isinstance(device, Press):
            yield _("Something is drawn in the wrong colour space, %(space)s.") % {"space": space}
        elif isinstance(device, Press):
            inks = drawing[max(0, found.start() - 60) : found.start()].split()[-4:]
            if (total := 100 * sum(map(float, inks))) > device.ink_limit + _INK_TOLERANCE:
                message = _("A colour has %(total)d%% ink, and the limit is %(limit)d%%.")
                yield message % {"total": round(total), "limit": device.ink_limit}


def _picture_faults(head: bytes, stream: bytes, device: Device) -> Iterator[str]:
    if b"/SMask" in head:
        yield _("A picture is transparent.")
    if (b"/DeviceCMYK" if isinstance(device, Press) else b"/DeviceRGB") not in head:
        yield _("A picture is in the wrong colour space.")
    elif isinstance(device, Press):
        pixels = _decoded(head, stream)
        plates = Image.frombytes("CMYK", (len(pixels) // 4, 1), pixels).split()
        totals = ImageMath.lambda_eval(
            lambda v: v["c"] + v["m"] + v["y"] + v["k"], **dict(zip("cmyk", plates, strict=True))
        )
        if (total := totals.getextrema()[1] / 2.55) > device.ink_limit + _INK_TOLERANCE:
            message = _("A picture has %(total)d%% ink, and the limit is %(limit)d%%.")
            yield message % {"total": round(total), "limit": device.ink_limit}
