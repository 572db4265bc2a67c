"""What every page loads: the features' static files, and the security headers."""

import re
from functools import cache, lru_cache, partial
from pathlib import Path

from aiohttp import web

from server.http.unchanging import Unchanging

SERVER = Path(__file__).parents[2]
RELEASED_ADDRESSES = {"tournaments": "hall"}
# Not from `mimetypes`, which on Windows believes whatever the registry says.
MEDIA_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'{sockets}; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
# All that a policy can name, which leaves out IPv6 addresses.
NAMEABLE_HOST = re.compile(r"[A-Za-z0-9-]{1,63}(\.[A-Za-z0-9-]{1,63}){0,15}(:[0-9]{1,5})?")
SECURITY_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def install(app: web.Application) -> None:
    for name, folder in static_folders().items():
        app.router.add_get(f"/static/{name}/{{file:.+}}", partial(_get_file, folder))
    app.on_response_prepare.append(_add_headers)


@cache
def feature_folders(kind: str) -> dict[str, Path]:
    """Each `static` or `templates` folder, under the name of the feature that it lies in."""
    found = sorted(SERVER.rglob(kind))
    return {next(up.name for up in folder.parents if up.name != "pages"): folder for folder in found}


def static_folders() -> dict[str, Path]:
    """By their names under /static/."""
    return {RELEASED_ADDRESSES.get(name, name): folder for name, folder in feature_folders("static").items()}


def package_of(feature: str) -> str:
    """Whose catalogue a feature's templates and scripts ask first."""
    return ".".join(feature_folders("templates")[feature].parent.relative_to(SERVER.parent).parts)


async def _get_file(folder: Path, request: web.Request) -> web.Response:
    path = _files_in(folder).get(request.match_info["file"])
    if path is None:
        raise web.HTTPNotFound
    return _read(path, path.stat().st_mtime_ns).response(request)


@cache
def _files_in(folder: Path) -> dict[str, Path]:
    return {
        path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.suffix in MEDIA_TYPES
    }


@lru_cache(1024)
def _read(path: Path, changed_at: int) -> Unchanging:
    return Unchanging.of(path.read_bytes(), MEDIA_TYPES[path.suffix])


def _policy(host: str) -> str:
    """In Safari 15, 'self' does not cover sockets. A proxy may have hidden which scheme the page has."""
    return POLICY.format(sockets=f" ws://{host} wss://{host}" if NAMEABLE_HOST.fullmatch(host) else "")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.setdefault("Content-Security-Policy", _policy(request.headers.get("Host", "")))
    for name, value in SECURITY_HEADERS.items():
        response.headers.setdefault(name, value)
