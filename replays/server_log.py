"""Holds a replay against the server's own log, which shows what no receipt can: that nothing came later."""

from collections.abc import Sequence
from typing import Literal

from replays.errors import CheckFailed
from replays.record import Record
from replays.vouching import rulings_in

Difference = Literal["added_ruling", "lacks_ruling", "other_records"]

_REASONS: dict[Difference, str] = {
    "added_ruling": "this ruling is not in the server's log",
    "lacks_ruling": "the server's log has a ruling here, so this replay was cut short or saved before it",
    "other_records": "from here on, this replay is not the server's log",
}


class NotTheLog(CheckFailed):
    """`shared` counts the records on which the two agree."""

    def __init__(self, difference: Difference, seq: int, shared: int) -> None:
        super().__init__(seq, _REASONS[difference])
        self.difference = difference
        self.shared = shared


def check_against_log(records: Sequence[Record], log: Sequence[Record]) -> int:
    """How many later records the log has, none of them a ruling. `records` must have passed `verify`."""
    pairs = enumerate(zip(records, log, strict=False))
    shared = next(
        (index for index, (ours, its) in pairs if ours.hash != its.hash), min(len(records), len(log))
    )
    if added := rulings_in(records[shared:]):
        raise NotTheLog("added_ruling", added[0], shared)
    if shared < len(records):
        raise NotTheLog("other_records", shared + 1, shared)
    if lacking := rulings_in(log[shared:]):
        raise NotTheLog("lacks_ruling", lacking[0], shared)
    return len(log) - shared
