"""One row of the list of games. It can always be made again from the log."""

from typing import Literal

from msgspec import UNSET, UnsetType

from domain import limits
from domain.annotations import ResultEntered, Ruled
from domain.events import GameCreated, GameEnded, RoundStarted
from domain.state import State
from domain.value import Value
from projections.official_result import OfficialResult, official_result

# Only these change a listing, so most commands need not write one.
LISTED_EVENTS = (GameCreated, RoundStarted, GameEnded, Ruled, ResultEntered)

ABANDONED_MS = limits.ABANDONED_MS  # a public name


class Listing(Value, frozen=True):
    """`driven` games have a clock or a bot, so the server must attend to them unasked.

    `matches` are the `seq`s that a search found in the game.
    """

    id: str
    status: Literal["playing", "ended", "void"]
    created_at: int
    updated_at: int
    private: bool
    driven: bool
    tournament: str | None
    round: int
    players: tuple[str, ...]
    places: tuple[int, ...] | None
    result: OfficialResult | None = None
    matches: tuple[int, ...] | UnsetType = UNSET


def listing_of(created: GameCreated, state: State, created_at: int, updated_at: int) -> Listing:
    scenario = created.scenario
    return Listing(
        id=str(created.game),
        status=state.status,
        created_at=created_at,
        updated_at=updated_at,
        private=scenario.private is True,
        driven=not state.over and bool(scenario.clock or any(player.bot for player in scenario.players)),
        tournament=created.tournament.id if created.tournament else None,
        round=state.round,
        players=tuple(player.name for player in state.players),
        places=state.places,
        result=official_result(state),
    )
