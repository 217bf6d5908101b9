"""Reads a card's picture as sRGB, no larger than its place needs, and makes it opaque."""

import io
from collections.abc import Callable
from contextlib import suppress

from PIL import Image, ImageCms

from printing.output.colour import Device
from printing.typesetting.paints import Paint

# Gives the bytes of a picture by its name, or raises OSError.
ReadPicture = Callable[[str], bytes]


class UnreadablePictureError(Exception):
    """The picture's file is gone or damaged."""


def load_picture(read: ReadPicture, name: str, most_pixels_across: int) -> Image.Image:
    """RGBA if the picture has transparency, and else RGB."""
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
        picture = picture.convert("RGBA")
    elif picture.mode not in ("L", "RGB", "CMYK"):
        picture = picture.convert("RGB")
    picture = picture.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)
    opacity = picture.getchannel("A") if picture.mode == "RGBA" else None
    if opacity:
        picture = picture.convert("RGB")
    if profile:
        # Viewers ignore a profile that is broken or does not suit the pixels, and so do we.
        with suppress(OSError, ImageCms.PyCMSError):
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            target = ImageCms.createProfile("sRGB")
            picture = (
                ImageCms.profileToProfile(picture, source, target, outputMode="RGB") or picture
            )
    picture = picture.convert("RGB")
    if opacity:
        picture.putalpha(opacity)
    return picture


def flattened(picture: Image.Image, ground: Paint, device: Device) -> Image.Image:
    """The picture in the device's colours, with `ground` showing where it is transparent.

    They are mixed after the conversion, so that the ground has the very inks that surround it.
    """
    converted = device.convert(picture.convert("RGB"))
    if picture.mode != "RGBA":
        return converted
    values = tuple(round(value * 255) for value in device.components(ground))
    behind = Image.new(converted.mode, picture.size, values * 3 if len(values) == 1 else values)
    return Image.composite(converted, behind, picture.getchannel("A"))
