"""Which flags and rulings a game takes, and what they mean together."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from domain.annotations import Flagged, Ruled, SecretsOpened, sets_result
from domain.events import GameCreated
from domain.limits import MAX_CALLS_OF_ARBITERS, MAX_FLAGS_OF_A_SEAT
from domain.refusal import Refusal
from domain.state import State

DisputeNote = Flagged | Ruled | SecretsOpened
# A game's notes so far, each with its `seq`.
Notes = Sequence[tuple[int, DisputeNote]]


class Ruling(NamedTuple):
    seq: int
    note: Ruled


def ruling_in_force(events: Iterable[tuple[int, object]], up_to: int | None = None) -> Ruling | None:
    """The last ruling that set the result, in the whole game or as far as the record `up_to`."""
    found: Ruling | None = None
    for seq, event in events:
        in_time = up_to is None or seq <= up_to
        if in_time and isinstance(event, Ruled) and sets_result(event, found.note if found else None):
            found = Ruling(seq, event)
    return found


def check_flag(state: State, earlier: Notes, flag: Flagged) -> None:
    if flag.at > state.seq:
        raise Refusal("not_found", f"the last record is seq {state.seq}")
    _check_room(earlier, flag)


def check_ruling(state: State, earlier: Notes, ruling: Ruled, replaces: int | None = None) -> None:
    """`replaces` is the `seq` of the last ruling that the arbiter saw, or 0 for none."""
    if ruling.flag not in (None, *(seq for seq, note in earlier if isinstance(note, Flagged))):
        raise Refusal("not_found", f"record {ruling.flag} is not a flag")
    _check_room(earlier, ruling)
    latest = max((seq for seq, note in earlier if isinstance(note, Ruled)), default=0)
    if replaces not in (None, latest):
        raise Refusal("stale_ruling", f"the last ruling is now record {latest}")
    _check_verdict(state, ruling)


def check_look(created: GameCreated, state: State, earlier: Notes, look: SecretsOpened) -> None:
    if created.tournament and created.tournament.sealed:
        raise Refusal("forbidden", "in this event, nobody sees a running game's secrets", "H1")
    _check_room(earlier, look)
    if state.over:
        raise Refusal("game_over", "the game is over, so it has no secrets", "H2")


def answers(ruling: Ruled, flag: int, waiting: bool) -> bool:
    """A ruling answers the flag that it names.

    With no flag, or when it makes the game void, it answers every flag that was still waiting.
    """
    return flag == ruling.flag or (waiting and (ruling.flag is None or ruling.verdict == "void"))


def answers_to_flags(events: Iterable[tuple[int, object]]) -> dict[int, int | None]:
    """Each flag's `seq`, with that of the latest ruling that answers it."""
    found: dict[int, int | None] = {}
    for seq, event in events:
        if isinstance(event, Flagged):
            found[seq] = None
        elif isinstance(event, Ruled):
            found |= {flag: seq for flag, answer in found.items() if answers(event, flag, answer is None)}
    return found


def is_ranking(places: Sequence[int], seats: int) -> bool:
    """Each seat has a place, and level players share one, as in 1, 1, 3 (G2)."""
    by_rank = [1 + sum(other < place for other in places) for place in places[:seats]]
    return len(places) == seats and by_rank == list(places)


def author_of(note: DisputeNote) -> int | None:
    """The seat that wrote it, or None for an arbiter."""
    return note.seat if isinstance(note, Flagged) and note.by is None else None


def _check_room(earlier: Notes, new: DisputeNote) -> None:
    limit = MAX_FLAGS_OF_A_SEAT if author_of(new) else MAX_CALLS_OF_ARBITERS
    if sum(type(note) is type(new) and author_of(note) == author_of(new) for _, note in earlier) >= limit:
        raise Refusal("too_many_notes", f"one game takes at most {limit} of these")


def _check_verdict(state: State, ruling: Ruled) -> None:
    if state.void and state.places is None and ruling.verdict not in ("void", "dismissed"):
        raise Refusal("no_result", "the game was made void while it ran, so it has no result to restore")
    if (ruling.verdict == "changed") != (ruling.places is not None):
        raise Refusal("malformed", "`places` go with the verdict `changed`, and with no other")
    if ruling.places is None:
        return
    if state.places is None:
        raise Refusal("not_ended", "a running game has no result to change; stop it first", "G5")
    if not is_ranking(ruling.places, len(state.players)):
        raise Refusal("illegal", "give each seat its place; level players share one, as in 1, 1, 3", "G2")
