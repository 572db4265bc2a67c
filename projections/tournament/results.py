"""A table's official result, and what it means for each of the table's games."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from domain.annotations import Ruled
from domain.rulings import Notes, ruling_in_force
from domain.tournament.games import note_for
from domain.tournament.pairing.knockout import is_drawn
from domain.tournament.results import in_other_seats
from domain.tournament.state import Outcome, Result, Table, Tournament
from projections.official_result import Decided, OfficialResult, Why, latest_of, with_standing

# For each finished game, why the board gave the places that it did.
Endings = Mapping[str, tuple[Why, ...]]
# Why a tournament does not count what a game's log says.
Uncounted = Literal["not_in_event", "held", "final", "reopen", "type_it", "typed"]


def ending_of(result: OfficialResult) -> tuple[Why, ...]:
    return tuple(why for why in result.history[0].why if why != "played_again")


def table_result(state: Tournament, round: int, table: Table, endings: Endings) -> OfficialResult | None:
    """In the table's order of seats."""
    if table.result is None:
        return None
    result = latest_of([_decided(table, each, endings) for each in table.results])
    if table.restart is not None:
        result = replace(result, why=(*result.why, "restarted"))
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


def in_tournament(
    own: OfficialResult, notes: Notes, state: Tournament, id: str
) -> tuple[OfficialResult, Uncounted | None]:
    """What counts for a game, and why, if so, its last ruling does not. `own` is its `decided_result`."""
    game = state.games[id]
    table, note = state.table_for(game), note_for(state, game)
    if table is None:
        return with_standing(own, note) if note else own, "not_in_event"
    held: Uncounted | None = "held" if id in state.held_rulings else None
    if id != table.deciding_game:
        return with_standing(own, note) if note else replace(own, why=(*own.why, "played_again")), held
    counted = table_result(state, game.round, table, {id: ending_of(own)})
    if counted is None or table.result is None:
        return own, None
    outcome = in_other_seats(Outcome(counted.places, counted.absent), game, table)
    last = Decided(outcome.places, counted.source, counted.why, outcome.absent)
    if held:
        return latest_of([last]), held
    ruling, heard = ruling_in_force(notes), table.result.heard
    ruled_since = ruling is not None and ruling.seq > heard
    by_absence = own.source == counted.source and bool(outcome.absent) and not ruled_since
    if ruled_since and own.arbiter and own.places != outcome.places:
        return latest_of([last]), _why_uncounted(state)
    uncounted: Uncounted | None = "typed" if _stands_in_vain(own, notes, table.result, outcome) else None
    if own.places == outcome.places or by_absence:
        why = counted.why if own.source == counted.source else own.why
        return replace(own, places=outcome.places, absent=outcome.absent, why=why), uncounted
    # The game's log lacks the note, as it does for whatever was typed before an upgrade.
    return latest_of([*own.history, last]), uncounted


def _stands_in_vain(own: OfficialResult, notes: Notes, result: Result, outcome: Outcome) -> bool:
    """`stands` takes back only a ruling, so it leaves a typed result in place of the board's."""
    verdicts = [note.verdict for seq, note in notes if isinstance(note, Ruled) and seq > result.heard]
    return result.source == "organiser" and "stands" in verdicts and own.history[0].places != outcome.places


def _why_uncounted(state: Tournament) -> Uncounted:
    if state.phase != "closed":
        return "type_it"
    return "final" if state.settings.is_prize else "reopen"
