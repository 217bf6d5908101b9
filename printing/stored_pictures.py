"""Fetches cards' pictures from Django's storage."""

from django.core.files.storage import default_storage
from PIL import Image

from printing.output.pictures import load_picture


def load_stored_picture(name: str, most_pixels_across: int) -> Image.Image:
    return load_picture(_read, name, most_pixels_across)


def _read(name: str) -> bytes:
    with default_storage.open(name) as file:
        return bytes(file.read())
