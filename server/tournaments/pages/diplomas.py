"""Who gets which diploma."""

from typing import Literal, NamedTuple

from projections.tournament.standings import Row, among
from server.tournaments.schemas import StandingsView

Contest = Literal["overall", "group", "club", "teams"]
PODIUM = 3


class Diploma(NamedTuple):
    name: str
    # The class and the club, or a club's players.
    details: list[str]
    # None for a diploma for taking part.
    place: int | None
    points: float
    # The class or club within which the place was won.
    among: str


def diplomas(standings: StandingsView, contest: Contest, everyone: bool) -> list[Diploma]:
    """For the first three places, however many share them; with `everyone`, also for all who played."""
    if contest == "teams":
        found = [
            Diploma(
                club.club,
                [standings.names[each] for each in club.players],
                _prize(club.place),
                club.points,
                "",
            )
            for club in standings.clubs
        ]
    else:
        found = [
            Diploma(standings.names[row.player], _details(row), _prize(row.place), row.points, label)
            for label, rows in _fields(standings, contest).items()
            for row in rows
            if row.place and _came(row)
        ]
    return [diploma for diploma in found if everyone or diploma.place]


def _fields(standings: StandingsView, contest: Contest) -> dict[str, list[Row]]:
    if contest == "group":
        return {group: among(standings.rows, group=group) for group in standings.groups}
    if contest == "club":
        return {each.club: among(standings.rows, club=each.club) for each in standings.clubs}
    return {"": standings.rows}


def _came(row: Row) -> bool:
    return any(score.kind in ("played", "forfeit_win", "void") for score in row.rounds)


def _details(row: Row) -> list[str]:
    return [label for label in (row.group, row.club) if label]


def _prize(place: int) -> int | None:
    return place if place <= PODIUM else None
