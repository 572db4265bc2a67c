"""The OpenAPI description as a page. It is for programmers, so it is in English, like the description."""

from itertools import groupby
from typing import Any

from aiohttp import web

from server.http.openapi import describe
from server.http.roles import PUBLIC
from server.http.routing import OPERATIONS, Routes
from server.http.web.pages import render_once

pages = Routes()


@pages("GET", "/api", PUBLIC)
async def _get_reference(request: web.Request) -> web.Response:
    return await render_once(
        request, "web/api.html", lambda: _context(describe(tuple(request.app[OPERATIONS])))
    )


def _context(described: dict[str, Any]) -> dict[str, Any]:
    operations = [
        {"method": method.upper(), "path": path, **operation}
        for path, methods in described["paths"].items()
        for method, operation in methods.items()
    ]
    by_tag = [(tag, list(group)) for tag, group in groupby(sorted(operations, key=_tag), key=_tag)]
    return {"by_tag": by_tag, "schemas": described["components"]["schemas"]}


def _tag(operation: dict[str, Any]) -> str:
    return str(operation["tags"][0])
