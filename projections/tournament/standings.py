"""Who stands where: overall, within a group or a club, and club against club."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.tournament.ranking.order import Levels as Levels
from domain.tournament.ranking.order import Remark, place_numbers
from domain.tournament.state import Presence, Tournament
from projections.tournament.scores import Score, scores_of
from projections.tournament.tiebreaks import Figure

PODIUM = 3


class Row(Struct, frozen=True):
    player: int
    nickname: str
    club: str
    group: str
    status: Presence
    # None for the disqualified, for those left out, and for those who never sat at a table.
    place: int | None
    shared: bool
    points: float
    tie_breaks: tuple[Figure, ...]
    decided_by: Literal["play_off", "lot"] | None
    rounds: tuple[Score, ...]
    # After a tie-break game or a lot: the overall place that it settled.
    tied_for: int | None = None
    # The place, if it wins a prize. Medals, the podium and the diplomas all go by this.
    prize: int | None = None
    # Whether a place on the podium, here or in a class or a club, would win this player a prize.
    may_win: bool = False
    remark: Remark | None = None
    # Neither this player nor the other finalist came, so the two may play off for the first place.
    absent_finalist: bool = False
    # In the play-off, from 1.
    seed: int | None = None


class ClubRow(Struct, frozen=True):
    place: int
    club: str
    points: float
    # The players whose points count, the best first.
    players: tuple[int, ...]
    prize: int | None = None


def prize_for(place: int | None, may_win: bool) -> int | None:
    return place if may_win and place and place <= PODIUM else None


def _seed(state: Tournament, player: int) -> int | None:
    seeds = state.play_off.seeds if state.play_off else ()
    return seeds.index(player) + 1 if player in seeds else None


def _play_off_is_to_come(state: Tournament) -> bool:
    """Announced or under way, in an event that has not been finished without it."""
    if state.phase != "playing":
        return False
    if state.play_off is None:
        return state.awaits_play_off
    return len(state.rounds) < state.format.planned_rounds(state) or not state.between_rounds


def standings(state: Tournament) -> list[Row]:
    ranking = state.regulations.ranking(state)
    places, deciders, finalists = ranking.places(), ranking.deciders, ranking.finalists()
    shared = {player for level in ranking.final_levels if len(level) > 1 for player in level}
    # While a round is played, a first loss is no reason for a medal.
    settled, points = state.between_rounds, ranking.sums.points
    contenders = () if _play_off_is_to_come(state) else places
    may_win = {player for player in contenders if ranking.may_win(player) and (settled or points[player])}
    rows = [
        Row(
            player=each.number,
            nickname=each.nickname,
            club=each.club,
            group=each.group,
            status=each.status,
            place=places.get(each.number),
            shared=each.number in shared,
            points=points[each.number],
            tie_breaks=tuple(ranking.figures[each.number]),
            decided_by=deciders[each.number].method if each.number in deciders else None,
            rounds=tuple(ranking.table[each.number]),
            tied_for=places[deciders[each.number].order[0]] if each.number in deciders else None,
            prize=prize_for(places.get(each.number), each.number in may_win),
            may_win=each.number in may_win,
            remark=ranking.remark(each.number),
            absent_finalist=each.number in finalists,
            seed=_seed(state, each.number),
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
        points=sum((score.points for score in rounds if not score.play_off), 0.0),
        tie_breaks=(),
        decided_by=None,
        rounds=rounds,
        seed=_seed(state, number),
    )


def without_sums(row: Row) -> Row:
    return replace(row, tie_breaks=tuple(replace(figure, terms=()) for figure in row.tie_breaks))


def level_players(state: Tournament) -> list[set[int]]:
    """Those who would share a place, but for any tie-break game or lot."""
    return [set(level) for level in state.regulations.ranking(state).levels if len(level) > 1]


def may_settle(state: Tournament, players: set[int], method: Literal["play_off", "lot"]) -> bool:
    return state.regulations.ranking(state).may_settle(players, method)


def among(rows: Iterable[Row], group: str | None = None, club: str | None = None) -> list[Row]:
    """One group's or club's rows, in the overall order, with places counted among themselves."""
    rows = list(rows)
    if group is None and club is None:
        return rows
    chosen = [row for row in rows if group in (None, row.group) and club in (None, row.club)]
    sharing = Counter(row.place for row in chosen if row.place)
    # Those who wait for the organiser to name a champion do not share a first place here either.
    undecided = sharing[2] > 1 and all(row.place != 1 for row in rows)
    places = dict(zip(sharing, place_numbers(sharing.values(), undecided), strict=True))

    def placed(row: Row, overall: int) -> Row:
        place = places[overall]
        return replace(row, place=place, shared=sharing[overall] > 1, prize=prize_for(place, row.may_win))

    return [placed(row, row.place) if row.place else row for row in chosen]


def club_standings(rows: Iterable[Row], best: int) -> list[ClubRow]:
    """A club scores the points of its `best` highest placed players. One with no game scores none."""
    rows = list(rows)
    if any(row.seed for row in rows):
        # A play-off can lift a player above a clubmate with more points, which must not cost their club.
        rows.sort(key=lambda row: -row.points)
    members: dict[str, list[Row]] = {}
    for row in rows:
        if row.club and row.place:
            counted = members.setdefault(row.club, [])
            if len(counted) < best and row.remark != "no_game":
                counted.append(row)
    points = {club: sum((row.points for row in counted), 0.0) for club, counted in members.items()}

    def club_row(club: str, place: int) -> ClubRow:
        counted = members[club]
        prize = prize_for(place, any(row.may_win for row in counted))
        return ClubRow(place, club, points[club], tuple(row.player for row in counted), prize)

    places = club_places({club: (points[club], bool(members[club])) for club in members})
    return [club_row(club, place) for club, place in places.items()]


def club_places(merit: Mapping[str, tuple[float, bool]]) -> dict[str, int]:
    """The best first, by each club's points, and then by whether anyone scored for it."""
    order = sorted(sorted(merit), key=merit.__getitem__, reverse=True)
    sharing = Counter(merit[club] for club in order)
    places = dict(zip(sharing, place_numbers(sharing.values()), strict=True))
    return {club: places[merit[club]] for club in order}
