"""Checking a scoresheet, and giving a server's game as one."""

import codecs
from pathlib import Path

from aiohttp import web
from msgspec import Struct

from domain.club_rules import STANDARD, ClubRules
from domain.limits import WAITING_AUDITS
from domain.scenario import Name
from projections.language import Language
from projections.narration import Narrator
from projections.view import View, view_of
from replays.encodings import Encoding
from replays.files import write_records
from replays.game_records import event_of
from replays.record import Record
from replays.scoresheet import MAX_SHEET_BYTES, SheetError, read_scoresheet, words, write_scoresheet
from replays.scoresheet.club_rules import rules_heading
from replays.scoresheet.decoding import sheet_text
from replays.scoresheet.lacking import why_unfinished
from server.disputes.page_basics import admit
from server.games.callers import ended, game_of
from server.games.keys import GAMES
from server.games.rule_sets import known_set, offer
from server.http.callers import address_of
from server.http.downloads import attachment
from server.http.jobs import in_process
from server.http.roles import ANYONE, PUBLIC
from server.http.routing import Routes, read_body
from server.http.web.pages import language_of, render
from server.runtime.limits import Throttle
from server.store.keys import STORE
from server.viewer.shared_files import keep_file

READING_RATE = web.AppKey("reading_rate", Throttle)
EXAMPLES = Path(__file__).parent / "examples"

routes = Routes("Scoresheets")
pages = Routes()


class Fault(Struct):
    """`line` counts from 1, and `text` is that line."""

    line: int
    text: str
    cause: str
    fix: str
    rule: str | None


class SheetGame(Struct):
    """`file` is the game's id in /watch/file/{id} and /audit/file/{id}, which is kept for a while."""

    outcome: str
    view: View
    replay: str
    file: str = ""


class Reading(Struct):
    """Either `fault` or `game` is set. `text` is the sheet as decoded, if it is text."""

    text: str | None
    fault: Fault | None = None
    game: SheetGame | None = None


class LanguageQuery(Struct):
    """Puts `lang` in the API's description. `language_of` reads it."""

    lang: Language | None = None


class SheetQuery(LanguageQuery):
    encoding: Encoding | None = None
    rules: Name | None = None


@pages("GET", "/cardboard", PUBLIC)
async def sheet_page(request: web.Request) -> web.Response:
    language = language_of(request)
    cards = [*words.ACTIONS.spellings, "loop2", "loop3", "condition", "subroutine"]
    keys = [words.KEYWORDS["round"], words.KEYWORDS["card"], *map(words.card_word, cards)]
    return render(
        request,
        "cardboard/sheet.html",
        example=(EXAMPLES / f"{language}.txt").read_text(encoding="utf-8"),
        keys=[key(language) for key in keys],
        words=words,
        limit=MAX_SHEET_BYTES,
        offer=await offer(request.app[STORE], language),
    )


@routes("POST", "/api/scoresheets", ANYONE, takes_file="text/plain")
async def check_scoresheet(request: web.Request, query: SheetQuery) -> Reading:
    """Replay a scoresheet by the rules. The body is its text, whose `encoding` is guessed if not given.

    `rules` is the id of a set. It is written at the head of a sheet that names no rules of its own.
    """
    request.app[READING_RATE].spend(address_of(request))
    content = await read_body(request, MAX_SHEET_BYTES)
    rules = (await known_set(request.app[STORE], query.rules)).rules if query.rules else STANDARD
    reading, records = await in_process(
        request, WAITING_AUDITS, _read, content, query.encoding, rules, language_of(request)
    )
    if reading.game:
        reading.game.file = await keep_file(request, records)
    return reading


def _read(
    content: bytes, encoding: Encoding | None, rules: ClubRules, language: Language
) -> tuple[Reading, list[Record]]:
    text = None
    try:
        text = sheet_text(content, encoding)
        text = rules_heading(text, rules) + text
        game = read_scoresheet(text)
    except SheetError as error:
        fault = Fault(error.line, error.text, error.cause(language), error.fix(language), error.rule)
        return Reading(text, fault=fault), []
    state, records = game.state, game.records()
    if state.places:
        outcome = Narrator([player.name for player in state.players], language).result(state.places)
    else:
        outcome = why_unfinished(game)(language)
    return Reading(
        text, game=SheetGame(outcome, view_of(state, "all"), write_records(records).decode())
    ), records


@routes("GET", "/api/games/{id}/scoresheet", ANYONE, media_type="text/plain")
async def get_scoresheet(request: web.Request, query: LanguageQuery) -> web.Response:
    """The scoresheet of a game that has ended."""
    game = ended(await game_of(request))
    await admit(request)
    records = await request.app[GAMES].records(game)
    sheet = await in_process(request, WAITING_AUDITS, _write, records, language_of(request))
    # With a byte-order mark, Notepad and phones do not guess the encoding.
    content = codecs.BOM_UTF8 + sheet.encode()
    return attachment(content, "text/plain; charset=utf-8", f"parobots-{game.id}.txt")


def _write(records: list[Record], language: Language) -> str:
    return write_scoresheet([event_of(record) for record in records], language)
