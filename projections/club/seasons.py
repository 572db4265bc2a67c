"""A season's table: the sum of each member's best events."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.tournament.ranking.order import place_numbers
from domain.tournament.ranking.scores import has_come
from domain.value import Value
from projections.club.events import ClubEvent
from projections.read_models.final_results import FinalPlayer

CountedBy = Literal["points", "place"]

USUAL_PLACE_POINTS = (10, 8, 6, 5, 4, 3, 2, 1)


class Season(Value, frozen=True):
    """With no `best`, every event counts. The last of `place_points` is also for all lower places."""

    id: str
    created: int
    title: str
    best: int | None = None
    by: CountedBy = "points"
    place_points: tuple[int, ...] = USUAL_PLACE_POINTS


class SeasonTerm(Struct, frozen=True):
    """`player`, `place` and `points` are the event's own. `worth` goes into the sum if it is `counted`."""

    tournament: str
    player: int
    place: int | None
    points: float
    worth: float
    counted: bool = True


class SeasonSum(Struct, frozen=True):
    member: str
    place: int
    points: float
    terms: tuple[SeasonTerm, ...]


def worth_of(season: Season, player: FinalPlayer) -> float:
    """The disqualified have no place. Nor does a place earn anything for a child who never came."""
    if player.place is None:
        return 0.0
    if season.by == "points":
        return player.points
    return float(season.place_points[: player.place][-1]) if has_come(player.rounds) else 0.0


def season_table(season: Season, events: Iterable[ClubEvent]) -> list[SeasonSum]:
    """The best first. Equal sums share a place, and of two equal events the earlier one counts."""
    terms: defaultdict[str, list[SeasonTerm]] = defaultdict(list)
    for event in sorted(events, key=lambda event: event.order):
        for member, player in event.of_members().items():
            own = (event.results.tournament, player.player, player.place, player.points)
            terms[member].append(SeasonTerm(*own, worth_of(season, player)))
    marked = {member: _with_the_best_counted(own, season.best) for member, own in terms.items()}
    sums = {member: sum(term.worth for term in own if term.counted) for member, own in marked.items()}
    order = sorted(sums, key=lambda member: (-sums[member], member))
    sharing = Counter(sums[member] for member in order)
    places = dict(zip(sharing, place_numbers(sharing.values()), strict=True))
    return [SeasonSum(member, places[sums[member]], sums[member], marked[member]) for member in order]


def _with_the_best_counted(terms: list[SeasonTerm], best: int | None) -> tuple[SeasonTerm, ...]:
    counted = {term.tournament for term in sorted(terms, key=lambda term: -term.worth)[:best]}
    return tuple(term if term.tournament in counted else replace(term, counted=False) for term in terms)
