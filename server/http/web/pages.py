"""Renders the features' templates in the reader's language."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from types import CodeType
from typing import Any

import msgspec
import segno
from aiohttp import web
from jinja2 import BytecodeCache, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from jinja2.bccache import Bucket
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from domain.limits import WAITING_PAGES
from projections.language import LANGUAGES, Language, translator
from projections.rulebook import name_of, rule
from server.http.jobs import shared_ticket_of
from server.http.unchanging import Unchanging
from server.http.web.assets import feature_folders, package_of
from server.http.web.program import program
from server.http.web.rule_links import with_rule_links
from server.runtime.context import RUNTIME
from server.runtime.shared_jobs import SharedResults

LANGUAGE_COOKIE = "lang"
YEAR_SECONDS = 365 * 24 * 3600
RENDERED = web.AppKey("rendered", SharedResults[Unchanging])


def language_of(request: web.Request) -> Language:
    """The language asked for in the address, else the one last chosen, else the browser's."""
    wishes = [request.query.get("lang"), request.cookies.get(LANGUAGE_COOKIE)]
    # Browsers list their languages best first, so the weights need no reading.
    accepted = request.headers.get("Accept-Language", "").lower().split(",")
    wishes += [entry.split(";")[0].split("-")[0].strip() for entry in accepted]
    return next((language for wish in wishes for language in LANGUAGES if language == wish), "en")


def is_for_a_person(request: web.Request) -> bool:
    return "text/html" in request.headers.get("Accept", "")


def render(request: web.Request, template: str, /, *, status: int = 200, **context: Any) -> web.Response:
    text = render_text(template, language_of(request), **{"request": request, **context})
    return _as_page(request, web.Response(text=text, status=status, content_type="text/html"))


async def render_once(
    request: web.Request, template: str, context: Callable[[], dict[str, Any]], *key: object
) -> web.Response:
    """For a page that depends only on the language and on `key`. It is made on a thread, and kept."""
    app, language = request.app, language_of(request)

    def made() -> Unchanging:
        text = render_text(template, language, **context())
        return Unchanging.of(text.encode(), "text/html; charset=utf-8")

    async def job() -> Unchanging:
        return await app[RUNTIME].workers.in_thread(await shared_ticket_of(request, WAITING_PAGES), made)

    page = await app[RENDERED].get((template, language, *key), job)
    return _as_page(request, page.response(request))


def _as_page(request: web.Request, response: web.Response) -> web.Response:
    language = language_of(request)
    response.headers.update({"Cache-Control": "no-cache", "Vary": "Accept-Language, Cookie"})
    # A script that fetches a page in its own language is not a person making a choice.
    if request.query.get("lang") == language and is_for_a_person(request):
        response.set_cookie(LANGUAGE_COOKIE, language, max_age=YEAR_SECONDS, samesite="Lax")
    return response


def render_text(template: str, language: Language, /, **context: Any) -> str:
    feature = template.partition("/")[0]
    return _environment(language, feature).get_template(template).render(context)


def qr(text: str) -> Markup:
    code = segno.make(text, error="m", micro=False)
    picture = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    return Markup(picture.replace("<svg ", '<svg aria-hidden="true" ', 1))


def board(view: object, language: Language, room_for: Iterable[tuple[int, int]] = ()) -> Markup:
    """A view as a picture that needs no script. board.js draws the same elements."""
    plain = msgspec.to_builtins(view, enc_hook=dict)
    return Markup(render_text("web/board.html", language, view=plain, room_for=room_for))


def icon(name: str) -> Markup:
    return Markup(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><use href="#icon-{}"/></svg>'
    ).format(name)


def art(name: str) -> Markup:
    return Markup(
        '<svg class="art" viewBox="-50 -50 100 100" aria-hidden="true"><use href="#art-{}"/></svg>'
    ).format(name)


def page_data(data: object) -> Markup:
    content = htmlsafe_json_dumps(msgspec.to_builtins(data), ensure_ascii=False, separators=(",", ":"))
    return Markup('<script type="application/json" id="page-data">{}</script>').format(content)


class _Compiled(BytecodeCache):
    """Each language and feature has an environment of its own. This compiles a template once for all."""

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code


_COMPILED = _Compiled()


@cache
def _environment(language: Language, feature: str) -> Environment:
    loaders = {name: FileSystemLoader(folder) for name, folder in feature_folders("templates").items()}
    environment = Environment(
        loader=PrefixLoader(loaders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        bytecode_cache=_COMPILED,
    )
    _ = translator(language, package_of(feature))
    environment.globals.update(
        _=_,
        ngettext=_.ngettext,
        pgettext=_.pgettext,
        lang=language,
        feature=feature,
        standalone=None,
        rule=partial(rule, language=language),
        name_of=partial(name_of, language=language),
        board=partial(board, language=language),
        with_rule_links=with_rule_links,
        icon=icon,
        art=art,
        qr=qr,
        program=program,
        page_data=page_data,
    )
    return environment
