"""An export's files as responses, for editors and print shops alike."""

from django.core.files.storage import default_storage
from django.http import FileResponse, Http404

from printing.models import Export


def file_response(export: Export) -> FileResponse:
    # Named here, since the system's own table of types varies, notably on Windows.
    media_type = "application/zip" if export.is_archive else "application/pdf"
    return _stored(
        export.file.name, content_type=media_type, as_attachment=True, filename=export.file_name
    )


def thumbnail_response(export: Export, number: int) -> FileResponse:
    if not 1 <= number <= len(export.thumbnails):
        raise Http404
    return _stored(export.thumbnails[number - 1]["name"], content_type="image/png")


def _stored(
    name: str | None, *, content_type: str, as_attachment: bool = False, filename: str = ""
) -> FileResponse:
    if not name:
        raise Http404
    try:
        file = default_storage.open(name)
    except FileNotFoundError:
        raise Http404 from None
    return FileResponse(
        file, content_type=content_type, as_attachment=as_attachment, filename=filename
    )
