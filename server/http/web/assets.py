"""What every page loads: the features' static files, the text for scripts, and the security headers."""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path

from aiohttp import web

from projections.language import LANGUAGES, Language, catalogues, translator
from projections.rulebook import names, rules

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
    languages, features = "|".join(LANGUAGES), "|".join(feature_folders("templates"))
    app.router.add_get(f"/static/text/{{language:{languages}}}/{{feature:{features}}}.js", _get_text)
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


@cache
def text_script(language: Language, feature: str) -> str:
    """The script that gives i18n.js its words."""
    catalogue = translator(language, package_of(feature)).catalogue
    for_pages = {key for area, texts in catalogues().items() if area.startswith("server.") for key in texts}
    text = {
        "messages": {key: forms for key, forms in catalogue.items() if key in for_pages},
        "names": names(language),
        "rules": {each.id: each.title for each in rules(language).values()},
    }
    return f"globalThis.parobotsText = {json.dumps(text, ensure_ascii=False)};"


async def _get_text(request: web.Request) -> web.Response:
    script = text_script(request.match_info["language"], request.match_info["feature"])
    version = sha256(script.encode()).hexdigest()[:16]
    unchanged = any(tag.value == version for tag in request.if_none_match or ())
    response = web.Response(status=304) if unchanged else web.Response(text=script)
    response.content_type = "text/javascript"
    response.etag = version
    return response


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in SECURITY_HEADERS.items():
        response.headers.setdefault(name, value)
    if request.path.startswith("/static/"):
        # Asked about again each time, so that no phone mixes the scripts of two releases.
        response.headers["Cache-Control"] = "no-cache"
