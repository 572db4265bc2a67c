"""A table's official result, and what it means for each of the table's games."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from domain.tournament.pairing.knockout import is_drawn
from domain.tournament.results import in_other_seats
from domain.tournament.state import Outcome, Result, Table, Tournament
from projections.official_result import Decided, OfficialResult, Why, latest_of

# For each finished game, why the board gave the places that it did.
Endings = Mapping[str, tuple[Why, ...]]
# Why a tournament does not count what a game's log says.
Uncounted = Literal["not_in_event", "held", "final", "reopen", "type_it"]


def ending_of(result: OfficialResult) -> tuple[Why, ...]:
    return result.history[0].why


def table_result(state: Tournament, round: int, table: Table, endings: Endings) -> OfficialResult | None:
    """In the table's order of seats."""
    if table.result is None:
        return None
    result = latest_of([_decided(table, each, endings) for each in (*table.earlier, table.result)])
    if (
        len(table.players) == 2
        and is_drawn(table.result.outcome)
        and state.format.advances(state, round, table)
    ):
        return replace(
            result, why=(*result.why, "lot" if state.settings.drawn_game == "lot" else "higher_seed")
        )
    return result


def _decided(table: Table, result: Result, endings: Endings) -> Decided:
    outcome, why = result.outcome, endings.get(result.game or "", ()) if result.source == "game" else ()
    if outcome.absent and len(table.players) - len(outcome.absent) < 2:
        why = ("absent",)
    return Decided(outcome.places, result.source, why, outcome.absent)


def was_changed(table: Table) -> bool:
    """Someone set a result in place of an earlier one, or of a game that was being played."""
    if table.result is None:
        return False
    if table.earlier:
        return any(each.outcome != table.result.outcome for each in table.earlier)
    return bool(table.games) and table.result.source != "game"


def in_tournament(own: OfficialResult, state: Tournament, id: str) -> tuple[OfficialResult, Uncounted | None]:
    """What counts for the game whose own log gives `own`, and why, if so, its last ruling does not."""
    game = state.games[id]
    table = state.table_for(game)
    if table is None:
        return own, "not_in_event"
    counted = table_result(state, game.round, table, {id: ending_of(own)})
    if id != table.deciding_game:
        return replace(own, why=(*own.why, "played_again")), "held" if id in state.held_rulings else None
    if counted is None:
        return own, None
    outcome = in_other_seats(Outcome(counted.places, counted.absent), game, table)
    last = Decided(outcome.places, counted.source, counted.why, outcome.absent)
    by_absence = own.source == counted.source == "game" and bool(outcome.absent)
    if own.places == outcome.places or by_absence:
        why = counted.why if own.source == counted.source else own.why
        return replace(own, places=outcome.places, absent=outcome.absent, why=why), None
    if not any(each.arbiter for each in own.history):
        # It was typed before such results were noted in their games.
        return latest_of([*own.history, last]), None
    return latest_of([last]), _why_uncounted(state, id)


def _why_uncounted(state: Tournament, game: str) -> Uncounted:
    if game in state.held_rulings:
        return "held"
    if state.phase != "closed":
        return "type_it"
    return "final" if state.settings.is_prize else "reopen"
