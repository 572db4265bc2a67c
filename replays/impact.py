"""What a change of options would have done to a game: a what-if, cut down to its verdict."""

from collections.abc import Sequence
from typing import Any, Literal

from domain.value import Value
from replays.record import Record
from replays.whatif import what_if


class Impact(Value, frozen=True):
    """`parts_at` is a `seq` of the game that was played."""

    source: str
    parts_at: int | None
    result: Literal["same", "changed", "unknown"]


def impact_on(
    source: str, records: Sequence[Record], places: tuple[int, ...] | None, options: dict[str, Any]
) -> Impact:
    """`records` must be sound, and `places` the board's. Options that do not fit raise a Refusal."""
    other = what_if(records, options)
    parts_at, imagined = other.parting.played if other.parting else None, other.game.state.places
    if places is None or imagined is None:
        return Impact(source, parts_at, "unknown")
    return Impact(source, parts_at, "same" if imagined == places else "changed")
