"""A game's official result: what counts, who decided it, why, and what came before.

This is as far as the game's own log knows. `tournament/results.py` adds a tournament's word.
"""

from collections.abc import Iterator, Sequence
from typing import Literal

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
            case ResultEntered(places=places, absent=absent) if not places or is_ranking(places, seats):
                yield Decided(
                    places, "organiser", absent=tuple(s for s in range(1, seats + 1) if s in absent)
                )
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
