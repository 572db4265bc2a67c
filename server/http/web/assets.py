"""What every page loads: the features' static files, and the security headers."""

from functools import cache
from pathlib import Path

from aiohttp import web

SERVER = Path(__file__).parents[2]
RELEASED_ADDRESSES = {"tournaments": "hall"}
SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def install(app: web.Application) -> None:
    for name, folder in static_folders().items():
        app.router.add_static(f"/static/{name}", folder)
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


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in SECURITY_HEADERS.items():
        response.headers.setdefault(name, value)
    if request.path.startswith("/static/"):
        # Asked about again each time, so that no phone mixes the scripts of two releases.
        response.headers["Cache-Control"] = "no-cache"
