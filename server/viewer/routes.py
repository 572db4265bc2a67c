"""/watch: the page that opens a file, and for each game or file its page, frames and downloads."""

import re

from aiohttp import web

from domain.limits import MAX_TEXT_LENGTH, WAITING_EXPORTS
from domain.refusal import KnownError, Refusal
from projections.phrases import Phrases
from projections.read_models.tournaments import TOURNAMENT_LIST
from projections.rulebook import rules
from projections.rulebook.differences import all_marked
from replays.files import write_records
from server.games.real_names import wants_real_names
from server.http.callers import address_of
from server.http.downloads import attachment
from server.http.jobs import in_thread, require_room
from server.http.roles import BY_FIELD, PUBLIC
from server.http.routing import Routes
from server.http.web.pages import language_of, render
from server.runtime.limits import Throttle
from server.store.base import Store
from server.store.keys import STORE
from server.viewer.export import export_page
from server.viewer.replay_cache import REPLAY_CACHE, sound_replay
from server.viewer.review_cache import review_for
from server.viewer.shown_review import ShownReview
from server.viewer.sources import Source, replay_after_the_end, source_of
from server.viewer.upload import FORGOTTEN, Door

_ = Phrases(__name__)

DOOR = Door("/watch", "viewer/open.html")
EXPORT_RATE = web.AppKey("export_rate", Throttle)

pages = Routes()


@pages("GET", "/watch", PUBLIC)
async def _get_open_page(request: web.Request) -> web.Response:
    return await DOOR.get(request)


@pages("POST", "/watch", PUBLIC)
async def _open_file(request: web.Request) -> web.Response:
    return await DOOR.post(request)


@pages("GET", "/watch/{id}", BY_FIELD)
@pages("GET", "/watch/file/{file}", PUBLIC)
async def _get_viewer(request: web.Request) -> web.Response:
    language, with_real_names = language_of(request), await wants_real_names(request)
    try:
        source = await source_of(request, with_real_names)
        prepared = await request.app[REPLAY_CACHE].prepared(source, language, address_of(request))
    except KnownError as error:
        missing = isinstance(error, Refusal) and error.code != "too_fast"
        return DOOR.page(request, nothing_there(request) if missing else error)
    return render(
        request,
        "viewer/watch.html",
        heading=prepared.heading,
        path=source.path,
        rules=all_marked(rules(language), prepared.differences),
        longest_note=MAX_TEXT_LENGTH,
        table=source.table,
        event_title=await _title_of_event(request.app[STORE], source),
    )


@pages("GET", "/watch/{id}/reel", BY_FIELD)
@pages("GET", "/watch/file/{file}/reel", PUBLIC)
async def _get_reel(request: web.Request) -> web.Response:
    after = request.query.get("after", "0")
    if not re.fullmatch("[0-9]{1,9}", after):
        raise Refusal("malformed", "`after` must be a whole number, from 0")
    source = await source_of(request, await wants_real_names(request))
    prepared = await request.app[REPLAY_CACHE].prepared(source, language_of(request), address_of(request))
    reel = prepared.reel(min(int(after), len(prepared.frames)))
    return web.Response(
        body=reel, content_type="application/json", charset="utf-8", headers={"Cache-Control": "no-store"}
    )


@pages("GET", "/watch/{id}/review", BY_FIELD)
@pages("GET", "/watch/file/{file}/review", PUBLIC)
async def _get_review(request: web.Request) -> ShownReview:
    source = await source_of(request, await wants_real_names(request))
    return await review_for(request, source, await sound_replay(request, source))


@pages("GET", "/watch/{id}/page.html", PUBLIC)
@pages("GET", "/watch/file/{file}/page.html", PUBLIC)
async def _get_exported_page(request: web.Request) -> web.Response:
    cache, language, source = request.app[REPLAY_CACHE], language_of(request), await source_of(request)
    request.app[EXPORT_RATE].spend(address_of(request))
    await require_room(request, WAITING_EXPORTS)
    replay = await replay_after_the_end(source)
    prepared = await cache.prepared(
        source._replace(length=len(replay.records)), language, address_of(request)
    )
    review = None if prepared.heading.failure else await review_for(request, source, replay)
    page = await in_thread(
        request, lambda: export_page(replay, prepared, language, review).encode(), backlog=WAITING_EXPORTS
    )
    return _download(page, "text/html", source, "html")


@pages("GET", "/watch/{id}/replay.jsonl", PUBLIC)
@pages("GET", "/watch/file/{file}/replay.jsonl", PUBLIC)
async def _get_replay(request: web.Request) -> web.Response:
    source = await source_of(request)
    replay = await replay_after_the_end(source)
    return _download(write_records(replay.records), "application/x-ndjson", source, "jsonl")


async def _title_of_event(store: Store, source: Source) -> str | None:
    listed = await store.select(TOURNAMENT_LIST, "WHERE id = ?", source.table.id) if source.table else []
    return listed[0].title if listed else None


def nothing_there(request: web.Request) -> Refusal:
    if "file" in request.match_info:
        return Refusal("not_found", FORGOTTEN)
    return Refusal(
        "not_found", _("There is no such game on this server. If you have its file, open it here.")
    )


def _download(content: bytes, content_type: str, source: Source, suffix: str) -> web.Response:
    name = f"parobots-{source.path.removeprefix('file/')}.{suffix}"
    return attachment(content, f"{content_type}; charset=utf-8", name)
