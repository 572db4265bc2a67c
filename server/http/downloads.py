import re
from urllib.parse import quote

from aiohttp import web

LONGEST_NAME = 80


def attachment(content: bytes, media_type: str, title: str, extension: str) -> web.Response:
    """A download that is named after `title`, less whatever a header or a file system would trip on."""
    name = " ".join(re.findall(r"[\w-]+", title))[:LONGEST_NAME].strip() or "parobots"
    disposition = f"attachment; filename=\"parobots.{extension}\"; filename*=UTF-8''{quote(name)}.{extension}"
    headers = {"Content-Disposition": disposition, "Content-Type": media_type, "Cache-Control": "no-store"}
    return web.Response(body=content, headers=headers)
