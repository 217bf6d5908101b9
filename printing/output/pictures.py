"""Reads a card's picture as opaque sRGB, no larger than its place on the page needs."""

import io
from collections.abc import Callable
from contextlib import suppress

from PIL import Image, ImageCms

# Gives the bytes of a picture by its name, or raises OSError.
ReadPicture = Callable[[str], bytes]


class UnreadablePictureError(Exception):
    """The picture's file is gone or damaged."""


def load_picture(read: ReadPicture, name: str, most_pixels_across: int) -> Image.Image:
    try:
        picture: Image.Image = Image.open(io.BytesIO(read(name)), formats=("PNG", "JPEG"))
        width = min(picture.width, most_pixels_across)
        size = width, max(1, round(picture.height * width / picture.width))
        picture.draft(None, size)
        picture.load()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise UnreadablePictureError(name) from error
    profile = picture.info.get("icc_profile")
    if picture.mode.startswith("I"):
        # Pillow clips 16-bit grey when it converts, rather than scaling it.
        picture = picture.point(lambda value: value / 257).convert("L")
    if picture.has_transparency_data:
        paper = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(paper, picture.convert("RGBA")).convert("RGB")
    elif picture.mode not in ("L", "RGB", "CMYK"):
        picture = picture.convert("RGB")
    picture = picture.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)
    if profile:
        # Viewers ignore a profile that is broken or does not suit the pixels, and so do we.
        with suppress(OSError, ImageCms.PyCMSError):
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            target = ImageCms.createProfile("sRGB")
            picture = (
                ImageCms.profileToProfile(picture, source, target, outputMode="RGB") or picture
            )
    return picture.convert("RGB")
