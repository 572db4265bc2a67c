"""Who stands where: overall, within a group or a club, and club against club."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.tournament.ranking.order import Levels as Levels
from domain.tournament.state import Presence, Tournament
from projections.tournament.scores import Score, scores_of
from projections.tournament.tiebreaks import Figure


class Row(Struct, frozen=True):
    player: int
    nickname: str
    club: str
    group: str
    status: Presence
    # None for the disqualified, and for those who never sat at a table.
    place: int | None
    shared: bool
    points: float
    tie_breaks: tuple[Figure, ...]
    decided_by: Literal["play_off", "lot"] | None
    rounds: tuple[Score, ...]
    # After a play-off or a lot: the overall place that it settled.
    tied_for: int | None = None


class ClubRow(Struct, frozen=True):
    place: int
    club: str
    points: float
    # The players whose points count, the best first.
    players: tuple[int, ...]


def standings(state: Tournament) -> list[Row]:
    ranking = state.regulations.ranking(state)
    places, deciders = ranking.places(), ranking.deciders
    shared = {player for level in ranking.final_levels if len(level) > 1 for player in level}
    rows = [
        Row(
            player=each.number,
            nickname=each.nickname,
            club=each.club,
            group=each.group,
            status=each.status,
            place=places.get(each.number),
            shared=each.number in shared,
            points=ranking.sums.points[each.number],
            tie_breaks=tuple(ranking.figures[each.number]),
            decided_by=deciders[each.number].method if each.number in deciders else None,
            rounds=tuple(ranking.table[each.number]),
            tied_for=places[deciders[each.number].order[0]] if each.number in deciders else None,
        )
        for each in state.entrants()
    ]
    return sorted(rows, key=lambda row: (row.place is None, row.place or 0, row.player))


def unranked_row(state: Tournament, number: int) -> Row:
    """One player's rounds and points, which need nobody else's."""
    player, rounds = state.player(number), tuple(scores_of(state, number))
    return Row(
        player=number,
        nickname=player.nickname,
        club=player.club,
        group=player.group,
        status=player.status,
        place=None,
        shared=False,
        points=sum((score.points for score in rounds), 0.0),
        tie_breaks=(),
        decided_by=None,
        rounds=rounds,
    )


def without_sums(row: Row) -> Row:
    return replace(row, tie_breaks=tuple(replace(figure, terms=()) for figure in row.tie_breaks))


def level_players(state: Tournament) -> list[set[int]]:
    """Those who would share a place, but for any play-off or lot."""
    return [set(level) for level in state.regulations.ranking(state).levels if len(level) > 1]


def among(rows: Iterable[Row], group: str | None = None, club: str | None = None) -> list[Row]:
    """One group's or club's rows, in the overall order, with places counted among themselves."""
    if group is None and club is None:
        return list(rows)
    chosen = [row for row in rows if group in (None, row.group) and club in (None, row.club)]
    sharing = Counter(row.place for row in chosen)
    places: dict[int | None, int] = {}
    for position, row in enumerate(chosen, 1):
        places.setdefault(row.place, position)
    return [
        replace(row, place=places[row.place], shared=sharing[row.place] > 1) if row.place else row
        for row in chosen
    ]


def club_standings(rows: Iterable[Row], best: int) -> list[ClubRow]:
    """A club scores the points of its `best` highest placed players."""
    members: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if row.club and row.place and len(members[row.club]) < best:
            members[row.club].append(row)
    points = {club: sum(row.points for row in counted) for club, counted in members.items()}
    order = sorted(points, key=lambda club: (-points[club], club))
    places: dict[float, int] = {}
    for position, club in enumerate(order, 1):
        places.setdefault(points[club], position)
    return [
        ClubRow(places[points[club]], club, points[club], tuple(row.player for row in members[club]))
        for club in order
    ]
