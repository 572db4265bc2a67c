"""A whole championship as a spreadsheet, and as an archive."""

from collections.abc import Sequence

from aiohttp import web

from domain.limits import WAITING_PAGES
from projections.language import Translator, translator
from projections.tournament.championship import section_name
from replays.archive.championship import championship_archive
from server.http.callers import address_of
from server.http.downloads import attachment
from server.http.jobs import in_thread, ticket_of
from server.http.roles import BY_FIELD, ORGANISER
from server.http.routing import Routes
from server.http.web.pages import language_of
from server.runtime.fair_queue import Priority
from server.tournaments.api.files import XLSX, tables_of
from server.tournaments.api.requests import CHAMPIONSHIP, tournaments
from server.tournaments.championships.results import SchoolResults, school_results
from server.tournaments.championships.routes import sections_of
from server.tournaments.championships.service import CHAMPIONSHIPS
from server.tournaments.exports.spreadsheets import Cell, Sheet, write_csv, write_xlsx

routes = Routes("Championships")

EXPORT = CHAMPIONSHIP + "/export/"


@routes("GET", EXPORT + "{table:results|standings|games|clubs|cards}.xlsx", ORGANISER, media_type=XLSX)
async def export_sections_xlsx(request: web.Request) -> web.Response:
    """As for a tournament, with each row's section in the first column. `clubs` is the table of schools."""
    title, sheets = await _tables(request)
    return attachment(await in_thread(request, write_xlsx, sheets), XLSX, "parobots.xlsx", title)


@routes("GET", EXPORT + "{table:standings|games|clubs|cards}.csv", ORGANISER, media_type="text/csv")
async def export_sections_csv(request: web.Request) -> web.Response:
    """One of those tables, with the separators of the Accept-Language's Excel."""
    title, sheets = await _tables(request)
    content = await in_thread(request, write_csv, sheets[0], language_of(request))
    return attachment(content, "text/csv; charset=utf-8", "parobots.csv", title)


@routes("GET", CHAMPIONSHIP + "/archive", BY_FIELD, media_type="application/zip")
async def sections_archive(request: web.Request) -> web.Response:
    """Every section's archive and the table of schools, for `parobots verify`."""
    sections = await request.app[CHAMPIONSHIPS].streams(request.match_info["id"])
    service = tournaments(request)
    priority = (await ticket_of(request, WAITING_PAGES)).priority
    if priority == Priority.PUBLIC:
        service.archive_rate.spend(address_of(request))
    archives = [await service.read.archive(live.id, priority) for live in sections]
    content = await in_thread(
        request, championship_archive, [(each.state, each.content) for each in archives]
    )
    return attachment(content, "application/zip", f"championship-{request.match_info['id']}.zip")


async def _tables(request: web.Request) -> tuple[str, list[Sheet]]:
    wanted, _ = request.match_info["table"], translator(language_of(request), __name__)
    sections, sheets = await sections_of(request), []
    for table in ("standings", "games", "clubs") if wanted == "results" else (wanted,):
        if table == "clubs":
            sheets.append(_schools_sheet(await school_results(request, organiser=True), _))
        else:
            parts = [
                (section_name(live.state), (await tables_of(request, live.id, table))[0]) for live in sections
            ]
            sheets.append(await in_thread(request, _joined, parts, _))
    view = await request.app[CHAMPIONSHIPS].view(request.match_info["id"])
    return f"{view.title} - {sheets[0].title}", sheets


def _joined(parts: Sequence[tuple[str, Sheet]], _: Translator) -> Sheet:
    """Sections may differ in their rounds and tie-breaks, so a cell goes by its column's heading."""
    header: list[str] = []
    for _name, sheet in parts:
        following = len(header)
        for heading in reversed(sheet.header):
            if heading in header:
                following = header.index(heading)
            else:
                header.insert(following, heading)
    rows: list[list[Cell]] = [
        [name, *map(dict(zip(sheet.header, row, strict=True)).get, header)]
        for name, sheet in parts
        for row in sheet.rows
    ]
    return Sheet(parts[0][1].title, [_("Section"), *header], rows)


def _schools_sheet(results: SchoolResults, _: Translator) -> Sheet:
    rows: list[list[Cell]] = [
        [school.place, school.club, school.points, *points, ", ".join(players)]
        for school, points, players in results.lines
    ]
    return Sheet(_("Schools"), [_("Place"), _("School"), _("Points"), *results.sections, _("Players")], rows)
