"""A tournament's results and cards as tables for a spreadsheet."""

from collections.abc import Iterator, Mapping

from projections.language import Translator
from projections.tournament.scores import Score
from projections.tournament.standings import Row, among
from server.tournaments.exports.spreadsheets import Cell, Sheet
from server.tournaments.schemas import PlayerCard, StandingsView
from server.tournaments.wording import TIE_BREAKS, UNPLAYED, card_link, remarks, spaced_code


def standings_sheet(standings: StandingsView, _: Translator) -> Sheet:
    rounds = standings.rows[0].rounds if standings.rows else ()
    header = [_("Place"), _("Name"), _("Nickname"), _("Class"), _("Club"), _("Points")]
    header += [_(TIE_BREAKS[name]) for name in standings.tie_breaks]
    header += [
        _("Play-off, round {n}", n=each.round) if each.play_off else _("Round {n}", n=each.round)
        for each in rounds
    ]
    header += [_("Place in the class"), _("Remark")]
    header += [_("Revision"), _("Reason")] if standings.revisions else []
    in_group = {row.player: row.place for group in standings.groups for row in among(standings.rows, group)}

    def cells(row: Row) -> Iterator[Cell]:
        yield from (row.place, standings.names[row.player], row.nickname, row.group, row.club, row.points)
        figures = {figure.name: figure.value for figure in row.tie_breaks}
        yield from (figures.get(name) for name in standings.tie_breaks)
        yield from map(_points, row.rounds)
        yield in_group.get(row.player)
        yield ", ".join(map(_, remarks(row))) or None
        for revision in standings.revisions[-1:]:
            yield from (revision.number, revision.reason)

    return Sheet(_("Standings"), header, [list(cells(row)) for row in standings.rows])


def games_sheet(standings: StandingsView, _: Translator, results: Mapping[tuple[int, int], str]) -> Sheet:
    """A row for each seat, with no score such as "1:0", which Excel would take for a time."""
    header = [
        _("Round"),
        _("Table"),
        _("Seat"),
        _("Name"),
        _("Opponent"),
        _("Points"),
        _("Remark"),
        _("Game"),
        _("Result"),
    ]
    seats = [(score, row.player) for row in standings.rows for score in row.rounds if score.table]
    seats.sort(key=lambda seat: (seat[0].round, seat[0].table, seat[0].seat))

    def cells(score: Score, player: int) -> Iterator[Cell]:
        yield from (score.round, score.table, score.seat, standings.names[player])
        yield ", ".join(standings.names[meeting.opponent] for meeting in score.meetings)
        yield _points(score)
        yield _(UNPLAYED[score.kind]) if score.kind in UNPLAYED else None
        yield " ".join(score.games)
        yield results.get((score.round, score.table or 0))

    return Sheet(_("Games"), header, [list(cells(*seat)) for seat in seats])


def clubs_sheet(standings: StandingsView, _: Translator) -> Sheet:
    rows: list[list[Cell]] = [
        [club.place, club.club, club.points, ", ".join(standings.names[each] for each in club.players)]
        for club in standings.clubs
    ]
    return Sheet(_("Clubs"), [_("Place"), _("Club"), _("Points"), _("Players")], rows)


def cards_sheet(cards: list[PlayerCard], address: str, _: Translator) -> Sheet:
    header = [_("Name"), _("Nickname"), _("Class"), _("Club"), _("Code"), _("Private link")]
    rows = [
        [
            card.name,
            card.nickname,
            card.group,
            card.club,
            spaced_code(card.code),
            card_link(address, card.token),
        ]
        for card in cards
    ]
    return Sheet(_("Cards"), header, rows)


def _points(score: Score) -> float | None:
    return None if score.kind == "pending" or (score.play_off and not score.table) else score.points
