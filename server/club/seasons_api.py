"""Seasons, the events that they count, and their tables."""

from aiohttp import web

from projections.club.seasons import Season
from projections.language import translator
from server.club import schemas
from server.club.seasons import change_season, create_season
from server.club.service import CLUB
from server.club.spreadsheet import season_sheet
from server.http.downloads import attachment
from server.http.jobs import in_thread
from server.http.roles import ANYONE, ORGANISER, PUBLIC
from server.http.routing import Routes
from server.http.web.pages import language_of
from server.identity.seasons import all_seasons, delete_season, known_season, move_to_season
from server.store.keys import STORE
from server.tournaments.api.files import XLSX
from server.tournaments.api.requests import TOURNAMENT, tournament_id, tournaments
from server.tournaments.exports.spreadsheets import write_xlsx

routes = Routes("Seasons")

SEASON = "/api/seasons/{id}"


async def season_of(request: web.Request) -> Season:
    return await known_season(request.app[STORE], request.match_info["id"])


@routes("GET", "/api/seasons", PUBLIC)
async def list_seasons(request: web.Request) -> schemas.Seasons:
    """All seasons, the latest first."""
    return schemas.Seasons(await all_seasons(request.app[STORE]))


@routes("POST", "/api/seasons", ORGANISER, status=201)
async def create(request: web.Request, body: schemas.NewSeason) -> Season:
    """Create a season. Its title is public."""
    return await create_season(request.app[STORE], body)


@routes("PATCH", SEASON, ORGANISER)
async def change(request: web.Request, body: schemas.SeasonPatch) -> Season:
    """Change a season's title, or how it counts."""
    return await change_season(request.app[STORE], request.match_info["id"], body)


@routes("DELETE", SEASON, ORGANISER)
async def delete(request: web.Request) -> None:
    """Delete a season. Its events stay, in no season."""
    await delete_season(request.app[STORE], (await season_of(request)).id)


@routes("GET", SEASON + "/standings", ANYONE)
async def standings(request: web.Request) -> schemas.SeasonStandings:
    """The season's table, with the terms of each sum. The organiser's token adds names and ratings."""
    return await request.app[CLUB].read.standings(await season_of(request), await ORGANISER.allows(request))


@routes("GET", SEASON + "/standings.xlsx", ORGANISER, media_type=XLSX)
async def export(request: web.Request) -> web.Response:
    """The season's table as a workbook, with real names."""
    table = await request.app[CLUB].read.standings(await season_of(request), organiser=True)
    sheet = season_sheet(table, translator(language_of(request), __name__))
    return attachment(
        await in_thread(request, write_xlsx, [sheet]), XLSX, "parobots.xlsx", table.season.title
    )


@routes("PUT", TOURNAMENT + "/season", ORGANISER)
async def move_event(request: web.Request, body: schemas.SeasonChoice) -> None:
    """Put an event into a season, or take it out. No record changes."""
    live, store = await tournaments(request).cache.get(tournament_id(request)), request.app[STORE]
    await move_to_season(store, live.id, body.season and (await known_season(store, body.season)).id)
