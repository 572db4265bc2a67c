"""Who gets which diploma."""

from typing import Literal, NamedTuple

from projections.tournament.scores import has_come
from projections.tournament.standings import Row, among
from server.tournaments.schemas import StandingsView

Contest = Literal["overall", "group", "club", "teams"]


class Diploma(NamedTuple):
    name: str
    # The class and the club, or a club's players.
    details: list[str]
    # None for a diploma for taking part.
    place: int | None
    # None where a play-off gave the place: the champion may have fewer points than the runner-up.
    points: float | None
    # The class or club within which the place was won.
    among: str


def diplomas(standings: StandingsView, contest: Contest, everyone: bool) -> list[Diploma]:
    """For the prizes, however many share them; with `everyone`, also for all who came to a game."""
    if contest == "teams":
        found = [
            Diploma(
                club.club,
                [standings.names[each] for each in club.players],
                club.prize,
                club.points,
                "",
            )
            for club in standings.clubs
            if club.players
        ]
    else:
        found = [
            Diploma(
                standings.names[row.player], _details(row), row.prize, None if row.seed else row.points, label
            )
            for label, rows in _fields(standings, contest).items()
            for row in rows
            if row.status != "disqualified" and has_come(row.rounds)
        ]
    return [diploma for diploma in found if everyone or diploma.place]


def _fields(standings: StandingsView, contest: Contest) -> dict[str, list[Row]]:
    if contest == "group":
        return {group: among(standings.rows, group=group) for group in standings.groups}
    if contest == "club":
        return {each.club: among(standings.rows, club=each.club) for each in standings.clubs}
    return {"": standings.rows}


def _details(row: Row) -> list[str]:
    return [label for label in (row.group, row.club) if label]
