"""A game's official result: what counts, who decided it, why, and what came before.

A tournament notes in its games' logs whatever it counts differently, so the log alone is enough.
`tournament/results.py` covers the moment before that note, and version 1 of the regulations.
"""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from domain.annotations import Official, ResultEntered, Ruled
from domain.rulings import is_ranking
from domain.state import Player, State
from domain.value import Value

Source = Literal["game", "ruling", "organiser", "pairing"]
Why = Literal[
    "stopped",
    "last_standing",
    "fell_later",
    "less_damage",
    "more_knights",
    "resignation",
    "level",
    "absent",
    "higher_seed",
    "lot",
    "played_again",
    "set_aside",
    "held",
    "restarted",
]


class Decided(Value, frozen=True):
    """One result, by seat. A void game has no places.

    `arbiter` made the ruling, or took one back if the source is the game.
    """

    places: tuple[int, ...]
    source: Source
    why: tuple[Why, ...] = ()
    absent: tuple[int, ...] = ()
    arbiter: Official | None = None


class OfficialResult(Decided, frozen=True):
    """The result that counts. `earlier` are those that it replaced, the oldest first."""

    earlier: tuple[Decided, ...] = ()

    @property
    def history(self) -> tuple[Decided, ...]:
        return (*self.earlier, Decided(self.places, self.source, self.why, self.absent, self.arbiter))


def latest_of(history: Sequence[Decided]) -> OfficialResult:
    *earlier, last = history
    return OfficialResult(last.places, last.source, last.why, last.absent, last.arbiter, tuple(earlier))


def official_result(state: State) -> OfficialResult | None:
    """None while the game runs."""
    result, last = decided_result(state), state.overrides[-1] if state.overrides else None
    if result and isinstance(last, ResultEntered) and last.standing and _is_possible(last, state):
        return with_standing(result, last)
    return result


def with_standing(result: OfficialResult, note: ResultEntered) -> OfficialResult:
    """The result as its tournament counts it."""
    why = () if not note.standing or note.standing == "counted" else (note.standing,)
    if note.standing in ("set_aside", "played_again") and not note.places:
        return latest_of([*result.history, Decided((), "pairing", why)])
    absent = _absent(note)
    grounds = ("absent",) if absent and len(note.places) - len(absent) < 2 else result.why
    return replace(result, places=note.places, absent=absent, why=(*grounds, *why))


def lacks(state: State, note: ResultEntered) -> bool:
    """Whether the game's log has yet to say what this note does."""
    decided = decided_result(state)
    if decided and note.standing:
        return official_result(state) != with_standing(decided, note)
    return state.overrides[-1:] != (note,)


def _is_possible(note: ResultEntered, state: State) -> bool:
    return not note.places or is_ranking(note.places, len(state.players))


def _absent(note: ResultEntered) -> tuple[int, ...]:
    return tuple(seat for seat in range(1, len(note.places) + 1) if seat in note.absent)


def decided_result(state: State) -> OfficialResult | None:
    """What the board, the arbiters and the organiser decided, whatever the regulations make of it."""
    if not state.over:
        return None
    history = [Decided(state.places, "game", _why(state, state.places))] if state.places else []
    history += _overrides(state)
    return latest_of(history or [Decided((), "ruling")])


def _overrides(state: State) -> Iterator[Decided]:
    """`verify` checks only a note's place in the chain, so impossible places are passed over."""
    seats = len(state.players)
    for note in state.overrides:
        match note:
            case ResultEntered() if not note.standing and _is_possible(note, state):
                yield Decided(note.places, "organiser", absent=_absent(note))
            case Ruled(verdict="void"):
                yield Decided((), "ruling", arbiter=note.by)
            case Ruled(verdict="changed") if state.places and note.places and is_ranking(note.places, seats):
                yield Decided(note.places, "ruling", arbiter=note.by)
            case Ruled(verdict="stands") if state.places:
                yield Decided(state.places, "game", _why(state, state.places), arbiter=note.by)


def _why(state: State, places: tuple[int, ...]) -> tuple[Why, ...]:
    first, second, *_ = sorted(state.players, key=lambda player: places[player.seat - 1])
    lead = "level" if places.count(1) > 1 else _lead(state, first, second)
    stopped: tuple[Why, ...] = ("stopped",) if state.stopped else ()
    return (*stopped, lead) if lead else stopped


def _lead(state: State, winner: Player, second: Player) -> Why | None:
    """None where a ruleset ranks by something that G2 and G3 do not know."""
    if second.seat in state.resigned:
        return "resignation"
    if second.fell_in != winner.fell_in:
        return "fell_later" if winner.fell_in else "last_standing"
    if not winner.fell_in and winner.damage != second.damage:
        return "less_damage" if winner.damage < second.damage else None
    return "more_knights" if winner.knights_beaten > second.knights_beaten else None
