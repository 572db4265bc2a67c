"""Answers that a browser saves as a file."""

import re
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from aiohttp import web

LONGEST_NAME = 80


def attachment(content: bytes, media_type: str, filename: str, title: str | None = None) -> web.Response:
    """A browser names the file after `title`, if given, less whatever a file system would trip on."""
    return web.Response(body=content, headers=_headers(media_type, filename, title))


def file_attachment(file: Path, media_type: str) -> web.FileResponse:
    """For what may be too large to hold in memory."""
    return web.FileResponse(file, headers=_headers(media_type, file.name, None))


def _headers(media_type: str, filename: str, title: str | None) -> dict[str, str]:
    disposition = f'attachment; filename="{quote(filename, safe="")}"'
    if title is not None:
        plain = PurePosixPath(filename)
        name = " ".join(re.findall(r"[\w-]+", title))[:LONGEST_NAME].strip() or plain.stem
        disposition += f"; filename*=UTF-8''{quote(name + plain.suffix)}"
    return {"Content-Disposition": disposition, "Content-Type": media_type, "Cache-Control": "no-store"}
