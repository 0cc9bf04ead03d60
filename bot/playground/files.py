"""The files that Telegram keeps, and the fields by which a message refers to one."""

import io
import mimetypes
import secrets
from typing import NamedTuple

from cachetools import LRUCache
from PIL import Image

from bot.playground.wire import Json, Upload, bad_request

MEGABYTE = 2**20
MAX_UPLOAD = 50 * MEGABYTE
MAX_DOWNLOAD = 20 * MEGABYTE
MAX_PHOTO = 10 * MEGABYTE
MAX_PHOTO_SIDES = 10_000
MAX_PHOTO_RATIO = 20

KEPT_BYTES = 100 * MEGABYTE
LEAST_WEIGHT = 10_000  # so that the number of tiny files is bounded too


class File(NamedTuple):
    kind: str
    data: bytes
    fields: Json

    @property
    def picture_type(self) -> str | None:
        """The media type of a photo or an animation."""
        if self.kind == "document":
            return None
        with Image.open(io.BytesIO(self.data)) as image:
            return image.get_format_mimetype()


class Files:
    """Files by their ids. When there are too many, those unused for longest are dropped."""

    def __init__(self) -> None:
        self._files: LRUCache[str, File] = LRUCache(KEPT_BYTES, lambda file: max(len(file.data), LEAST_WEIGHT))

    def __contains__(self, file_id: str) -> bool:
        return file_id in self._files

    def get(self, file_id: str) -> File:
        if file_id not in self._files:
            raise bad_request("wrong file identifier/HTTP URL specified")
        return self._files[file_id]

    def add(self, kind: str, upload: Upload) -> File:
        """Keep an upload as a "photo", an "animation" or a "document"."""
        if not upload.data:
            raise bad_request("file must be non-empty")
        if len(upload.data) > (MAX_PHOTO if kind == "photo" else MAX_UPLOAD):
            raise bad_request("file is too big")
        if kind == "animation" and not upload.filename.lower().endswith(".gif"):
            kind = "document"
        file_id = secrets.token_urlsafe(18)
        identity = {"file_id": file_id, "file_unique_id": file_id[:12], "file_size": len(upload.data)}
        file = self._files[file_id] = File(kind, upload.data, _fields(kind, upload, identity))
        return file


def _fields(kind: str, upload: Upload, identity: Json) -> Json:
    if kind == "photo":
        width, height = _dimensions(upload.data)
        if width + height > MAX_PHOTO_SIDES or max(width, height) > MAX_PHOTO_RATIO * min(width, height):
            raise bad_request("PHOTO_INVALID_DIMENSIONS")
        return {"photo": [identity | {"width": width, "height": height}]}
    mime_type = mimetypes.guess_type(upload.filename)[0] or "application/octet-stream"
    document = identity | {"file_name": upload.filename, "mime_type": mime_type}
    if kind == "document":
        return {"document": document}
    width, height = _dimensions(upload.data)
    # Telegram describes an animation twice, for old clients.
    return {"animation": document | {"width": width, "height": height, "duration": 0}, "document": document}


def _dimensions(data: bytes) -> tuple[int, int]:
    try:
        with Image.open(io.BytesIO(data)) as image:  # reads the header alone
            return image.size
    except (OSError, Image.DecompressionBombError):
        raise bad_request("IMAGE_PROCESS_FAILED") from None
