"""Turns pages into pixels by way of a PDF, so that a picture cannot differ from the print."""

import io
import threading
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

import pypdfium2
from PIL import Image

from printing.output.colour import Screen
from printing.output.document import Document, LoadPicture, Page
from printing.output.metadata import Metadata

# pdfium is not thread-safe, even between documents.
PDFIUM = threading.RLock()

_UNDATED = Metadata("", "", datetime.fromtimestamp(0, UTC))


def rasters(
    pages: Sequence[Page], size: tuple[int, int], load_picture: LoadPicture
) -> Iterator[Image.Image]:
    """Each page in sRGB, at exactly that many pixels."""
    pdf = io.BytesIO()
    document = Document(pdf, Screen(), load_picture, pixels_per_inch=size[0] / pages[0].width * 72)
    for page in pages:
        document.add(page)
    document.finish(_UNDATED)
    with PDFIUM:
        rendered = pypdfium2.PdfDocument(pdf.getvalue())
    try:
        for index in range(len(pages)):
            yield _render(rendered, index, *size)
    finally:
        with PDFIUM:
            rendered.close()


def _render(pdf: pypdfium2.PdfDocument, index: int, width: int, height: int) -> Image.Image:
    with PDFIUM:
        page = pdf[index]
        # A bitmap of our own size: pypdfium2's `render` rounds up, and may add a pixel.
        bitmap = pypdfium2.PdfBitmap.new_native(width, height, pypdfium2.raw.FPDFBitmap_BGR)
        try:
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
            pypdfium2.raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0)
            return Image.frombytes("RGB", (width, height), bitmap.buffer, "raw", "BGR")
        finally:
            bitmap.close()
            page.close()
