"""The schools' results with their players' names, for a spreadsheet, a sheet of paper or a diploma."""

from typing import NamedTuple

from aiohttp import web

from projections.tournament.championship import SchoolRow, is_final, school_table, section_name
from server.http.jobs import in_thread
from server.tournaments.api.requests import tournaments
from server.tournaments.championships.routes import sections_of
from server.tournaments.schemas import StandingsView


class SchoolLine(NamedTuple):
    school: SchoolRow
    # For each section in order. None where the school had nobody.
    points: list[float | None]
    # Those whose points count.
    players: list[str]


class SchoolResults(NamedTuple):
    sections: list[str]
    lines: list[SchoolLine]
    final: bool


async def school_results(request: web.Request, organiser: bool) -> SchoolResults:
    states = [live.state for live in await sections_of(request)]
    tables: dict[str, StandingsView] = {
        each.id: await tournaments(request).read.standings(each.id, organiser) for each in states
    }

    def line(school: SchoolRow) -> SchoolLine:
        points = {part.tournament: part.points for part in school.parts}
        players = [tables[part.tournament].names[each] for part in school.parts for each in part.players]
        return SchoolLine(school, [points.get(each.id) for each in states], players)

    schools = await in_thread(request, school_table, [(each, tables[each.id].rows) for each in states])
    return SchoolResults(list(map(section_name, states)), list(map(line, schools)), is_final(states))
