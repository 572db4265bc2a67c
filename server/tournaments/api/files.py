"""Class lists in, and spreadsheets out."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta

from domain.limits import MAX_COLUMN_ROLES_LENGTH, MAX_ROSTER_BYTES, MAX_WORKSHEET_NAME_LENGTH
from domain.refusal import Refusal
from domain.value import Value
from projections.language import Language, translator
from replays.encodings import Encoding
from replays.errors import Unreadable
from replays.strict_json import convert
from server.http.addresses import phone_addresses
from server.http.downloads import attachment
from server.http.jobs import in_thread
from server.http.roles import ORGANISER
from server.http.routing import Routes, read_body
from server.http.web.pages import language_of
from server.tournaments.api.requests import TOURNAMENT, tournament_id, tournaments
from server.tournaments.api.roles import ANY_STAFF
from server.tournaments.exports import tables
from server.tournaments.exports.spreadsheets import Sheet, write_csv, write_xlsx
from server.tournaments.roster import Role, Roster, read_roster

routes = Routes("Spreadsheets")

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
EXPORT = TOURNAMENT + "/export/"


class RosterChoices(Value, frozen=True):
    sheet: Annotated[str, Meta(max_length=MAX_WORKSHEET_NAME_LENGTH, description="Of a workbook.")] | None = (
        None
    )
    columns: Annotated[
        str, Meta(max_length=MAX_COLUMN_ROLES_LENGTH, description="Each column's role: unused,name,group.")
    ] = ""
    encoding: Encoding | None = None
    lang: Language | None = None


@routes("POST", "/api/roster", ANY_STAFF, takes_file="application/octet-stream")
async def preview_roster(request: web.Request, query: RosterChoices) -> Roster:
    """Show how a class list is read, without entering anyone.

    The body is the file itself: text, CSV, XLSX, XLS, ODS, DOCX or ODT. Messages follow Accept-Language.
    """
    roles = convert(query.columns.split(",") if query.columns else [], list[Role])
    content, language = await read_body(request, MAX_ROSTER_BYTES), language_of(request)
    try:
        return await in_thread(request, read_roster, content, language, query.sheet, roles, query.encoding)
    except Unreadable as error:
        raise Refusal("unreadable_roster", error.say(language)) from None


@routes("GET", EXPORT + "{table:results|standings|games|clubs|cards}.xlsx", ORGANISER, media_type=XLSX)
async def export_xlsx(request: web.Request) -> web.Response:
    """A workbook of `standings`, `games`, `clubs` or `cards`; `results` has the first three."""
    title, sheets = await _tables(request)
    return attachment(await in_thread(request, write_xlsx, sheets), XLSX, "parobots.xlsx", title)


@routes("GET", EXPORT + "{table:standings|games|clubs|cards}.csv", ORGANISER, media_type="text/csv")
async def export_csv(request: web.Request) -> web.Response:
    """`standings`, `games`, `clubs` or `cards`, with the separators of the Accept-Language's Excel."""
    title, sheets = await _tables(request)
    content = await in_thread(request, write_csv, sheets[0], language_of(request))
    return attachment(content, "text/csv; charset=utf-8", "parobots.csv", title)


async def _tables(request: web.Request) -> tuple[str, list[Sheet]]:
    id = tournament_id(request)
    sheets = await tables_of(request, id, request.match_info["table"])
    return f"{(await tournaments(request).cache.get(id)).state.settings.title} - {sheets[0].title}", sheets


async def tables_of(request: web.Request, id: str, wanted: str) -> list[Sheet]:
    """With real names."""
    service, _ = tournaments(request), translator(language_of(request), __name__)
    if wanted == "cards":
        sheets = [tables.cards_sheet((await service.read.cards(id)).cards, phone_addresses(request)[0], _)]
    else:
        standings = await service.read.standings(id, organiser=True)
        sheets = []
        if wanted in ("standings", "results"):
            sheets.append(await in_thread(request, tables.standings_sheet, standings, _))
        if wanted in ("games", "results"):
            results = await service.read.result_texts(id, language_of(request))
            sheets.append(await in_thread(request, tables.games_sheet, standings, _, results))
        if wanted in ("clubs", "results"):
            sheets.append(await in_thread(request, tables.clubs_sheet, standings, _))
    return sheets
