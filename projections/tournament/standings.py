"""Who stands where: overall, within a group or a club, and club against club."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.tournament.pairing import knockout
from domain.tournament.scoring import win_points
from domain.tournament.state import Decider, Presence, Tournament
from projections.tournament.scores import Crosstable, Score, crosstable, scores_of
from projections.tournament.tiebreaks import Figure, TieBreaks

# Sets of players who are level, the best first.
Levels = list[list[int]]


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


class ClubRow(Struct, frozen=True):
    place: int
    club: str
    points: float
    # The players whose points count, the best first.
    players: tuple[int, ...]


def standings(state: Tournament) -> list[Row]:
    table = crosstable(state)
    sums = _sums(state, table)
    levels, figures = _ranked(state, sums)
    levels, deciders = _decided(levels, state.deciders)
    places = _places(levels)
    shared = {player for level in levels if len(level) > 1 for player in level}
    rows = [
        Row(
            player=each.number,
            nickname=each.nickname,
            club=each.club,
            group=each.group,
            status=each.status,
            place=places.get(each.number),
            shared=each.number in shared,
            points=sums.points[each.number],
            tie_breaks=tuple(figures[each.number]),
            decided_by=deciders[each.number].method if each.number in deciders else None,
            rounds=tuple(table[each.number]),
        )
        for each in state.players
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
    levels, _ = _ranked(state, _sums(state, crosstable(state)))
    return [set(level) for level in levels if len(level) > 1]


def _sums(state: Tournament, table: Crosstable) -> TieBreaks:
    return TieBreaks(table, win_points(state.settings), state.settings.format == "round_robin")


def _ranked(state: Tournament, sums: TieBreaks) -> tuple[Levels, dict[int, list[Figure]]]:
    field = [
        each.number
        for each in state.players
        if each.status != "disqualified" and _took_part(state, each.number)
    ]
    if state.settings.format == "knockout":
        levels = _split([field], lambda player: _progress(state, player))
    else:
        levels = _split([field], sums.points.__getitem__)
    figures: dict[int, list[Figure]] = defaultdict(list)
    for name in state.settings.tie_breaks:
        for level in map(frozenset, levels):
            for player in level:
                figures[player].append(sums.figure(name, player, level))
        levels = _split(levels, lambda player: figures[player][-1].value or 0)
    return levels, figures


def _took_part(state: Tournament, player: int) -> bool:
    return any(state.tables_of(player))


def _progress(state: Tournament, player: int) -> float:
    """The last round reached; half a round more for one who has not lost it and may still go on."""
    reached = max(round.number for round, _ in state.tables_of(player))
    return reached + (0 if knockout.is_eliminated(state, player) else 0.5)


def _split(levels: Levels, value: Callable[[int], float]) -> Levels:
    finer: Levels = []
    for level in levels:
        by_value = defaultdict(list)
        for player in level:
            by_value[value(player)].append(player)
        finer += [by_value[each] for each in sorted(by_value, reverse=True)]
    return finer


def _decided(levels: Levels, deciders: Sequence[Decider]) -> tuple[Levels, dict[int, Decider]]:
    """The latest play-off or lot among exactly the players who share a place splits it."""
    finer: Levels = []
    used: dict[int, Decider] = {}
    for level in levels:
        covering = [each for each in deciders if set(each.order) == set(level)]
        if covering:
            finer += [[player] for player in covering[-1].order]
            used |= dict.fromkeys(level, covering[-1])
        else:
            finer.append(level)
    return finer, used


def _places(levels: Levels) -> dict[int, int]:
    places: dict[int, int] = {}
    for level in levels:
        places |= dict.fromkeys(level, len(places) + 1)
    return places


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
