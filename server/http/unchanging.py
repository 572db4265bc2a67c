"""Answers that stay the same while the server runs, so that they are made once and sent once."""

from hashlib import sha256
from typing import NamedTuple

from aiohttp import ETag, web


class Unchanging(NamedTuple):
    content: bytes
    media_type: str
    tag: str

    @classmethod
    def of(cls, content: bytes, media_type: str) -> "Unchanging":
        return cls(content, media_type, sha256(content).hexdigest()[:16])

    def response(self, request: web.Request) -> web.Response:
        """A browser asks about it again each time, so that no phone mixes the files of two releases."""
        is_known = any(tag.value == self.tag for tag in request.if_none_match or ())
        response = web.Response(status=304) if is_known else web.Response(body=self.content)
        response.headers.update({"Content-Type": self.media_type, "Cache-Control": "no-cache"})
        # Weak, since the same tag stands for the compressed form.
        response.etag = ETag(self.tag, is_weak=True)
        return response
