"""Fetches cards' pictures, and themes' pictures and fonts, from Django's storage."""

from django.core.files.storage import default_storage
from PIL import Image

from printing.output.pictures import load_picture


def load_stored_picture(name: str, most_pixels_across: int) -> Image.Image:
    return load_picture(read_stored_file, name, most_pixels_across)


def read_stored_file(name: str) -> bytes:
    with default_storage.open(name) as file:
        return bytes(file.read())
