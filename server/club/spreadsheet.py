"""A season's table for a spreadsheet."""

from projections.language import Translator
from server.club.schemas import SeasonRow, SeasonStandings
from server.tournaments.exports.spreadsheets import Cell, Sheet
from server.tournaments.wording import day


def season_sheet(standings: SeasonStandings, _: Translator) -> Sheet:
    header = [_("Place"), _("Name"), _("Nickname"), _("Class"), _("Points"), _("Events played")]
    header += [f"{event.title}, {day(event.time, _.language)}" for event in standings.events]

    def cells(row: SeasonRow) -> list[Cell]:
        worth = {term.tournament: term.worth for term in row.terms}
        by_event = (worth.get(event.tournament) for event in standings.events)
        return [row.place, row.name, row.nickname, row.group, row.points, len(row.terms), *by_event]

    return Sheet(_("Standings"), header, [cells(row) for row in standings.rows])
