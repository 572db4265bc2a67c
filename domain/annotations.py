"""Notes on the record. They stand between commands or after the end, and never change the board."""

from typing import Literal

from msgspec import UNSET, UnsetType

from domain.value import Value

Complaint = Literal["move", "knight", "program", "time", "other"]
Verdict = Literal["stands", "changed", "void", "dismissed"]
# What a tournament makes of a game: it counts, its last ruling waits for the organiser,
# another game decides its table, or it belongs to no table any more.
Standing = Literal["counted", "held", "played_again", "set_aside"]


class Annotation(Value, frozen=True, tag_field="kind"):
    pass


class Official(Value, frozen=True):
    """An arbiter or the organiser. `id` finds their typed name in the vault."""

    id: str
    nickname: str


class VaultRef(Value, frozen=True):
    """Typed text that stays out of the log: its key in the vault, and its salted SHA-256."""

    id: str
    digest: str


class SeatArrived(Annotation, frozen=True, tag="seat_arrived"):
    seat: int


class ClockStarted(Annotation, frozen=True, tag="clock_started"):
    reason: Literal["all_arrived", "grace_over", "arbiter"]
    by: Official | None = None


class ClockRestarted(Annotation, frozen=True, tag="clock_restarted"):
    """The server was away, so the open question gets its whole time again."""


class ClockShifted(Annotation, frozen=True, tag="clock_shifted"):
    """The deadline moves by the time that the server lost. `ms` is negative if its clock was set back."""

    ms: int


class DeviceShared(Annotation, frozen=True, tag="device_shared"):
    """These seats take turns at one phone, so a round's programs get a whole clock for each.

    With `own_clocks`, those clocks run one after another, in seat order. Without, they make one pool.
    """

    seats: tuple[int, ...]
    own_clocks: bool | UnsetType = UNSET


class RematchOffered(Annotation, frozen=True, tag="rematch_offered"):
    seat: int
    game: str


class Paused(Annotation, frozen=True, tag="paused"):
    by: Official


class Resumed(Annotation, frozen=True, tag="resumed"):
    by: Official


class StoppedBy(Annotation, frozen=True, tag="stopped_by"):
    """Follows the end of a game that an event's arbiter stopped, since a command names nobody."""

    by: Official


class TimeAdded(Annotation, frozen=True, tag="time_added"):
    by: Official
    seconds: int


class Flagged(Annotation, frozen=True, tag="flagged"):
    """`seat` disputes record `at`. `by` is set when an arbiter raised the flag for them."""

    seat: int
    at: int
    note: VaultRef | None = None
    by: Official | None = None
    complaint: Complaint = "other"


class Ruled(Annotation, frozen=True, tag="ruled"):
    """`flag` is the `seq` of the flag that it answers. The latest ruling holds, unless it is a dismissal."""

    by: Official
    verdict: Verdict
    reason: VaultRef
    flag: int | None = None
    places: tuple[int, ...] | None = None


class ResultEntered(Annotation, frozen=True, tag="result_entered"):
    """The result as the game's tournament has it. A void game has no places.

    Without a `standing`, the organiser typed it. With one, it follows from the regulations,
    and holds only until the next ruling or result.
    """

    places: tuple[int, ...]
    absent: tuple[int, ...] = ()
    standing: Standing | UnsetType = UNSET


class SecretsOpened(Annotation, frozen=True, tag="secrets_opened"):
    by: Official


class UnknownAnnotation(Annotation, frozen=True, tag="unknown"):
    """Stands in for a note from another program or a later release."""


def sets_result(ruling: Ruled, last: Ruled | None) -> bool:
    """`last` is the ruling in force. `stands` takes that back, and does nothing where there is none."""
    if ruling.verdict == "stands":
        return last is not None and last.verdict != "stands"
    return ruling.verdict != "dismissed"


KnownAnnotation = (
    SeatArrived
    | ClockStarted
    | ClockRestarted
    | ClockShifted
    | DeviceShared
    | RematchOffered
    | Paused
    | Resumed
    | StoppedBy
    | TimeAdded
    | Flagged
    | Ruled
    | ResultEntered
    | SecretsOpened
)
