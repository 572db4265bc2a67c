"""One game made ready to show, in one language: checked, told, and cut into frames."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from domain.annotations import Flagged
from domain.state import State
from projections.language import Language
from projections.narration import Narrator
from projections.secrets import Viewer
from replays.errors import CheckFailed, Unreadable
from replays.history import Moment, moments
from replays.record import Record
from replays.verify import sound_part
from server.viewer.heading import Heading, heading_of
from server.viewer.reel import frames_of, perspectives_of

MAX_RECORDS = 10_000
FRAME_OVERHEAD_BYTES = 100


class TooLong(Unreadable):
    def __init__(self) -> None:
        super().__init__(f"the viewer shows at most {MAX_RECORDS} records")


class Footage(NamedTuple):
    """A game's whole records. `names`, if any, stand in for the nicknames in them."""

    records: Sequence[Record]
    running: bool = False
    names: tuple[str, ...] = ()

    def history(self, length: int) -> Iterator[Moment]:
        for moment in moments(self.records[:length]):
            yield moment._replace(state=self._renamed(moment.state)) if self.names else moment

    def _renamed(self, state: State) -> State:
        named = zip(state.players, self.names, strict=True)
        return replace(state, players=tuple(replace(player, name=name) for player, name in named))


@dataclass(frozen=True)
class Showing:
    """`length` counts the records given. `frames`, encoded already, stop before the first that fails."""

    length: int
    heading: Heading
    perspectives: tuple[Viewer, ...]
    frames: tuple[Raw, ...]
    disputed: tuple[int, ...]

    @cached_property
    def size(self) -> int:
        """Roughly, in bytes of memory."""
        return sum(len(frame) + FRAME_OVERHEAD_BYTES for frame in self.frames)

    def reel(self, after: int = 0) -> bytes:
        """What reel.js reads."""
        return msgspec.json.encode(
            {
                "perspectives": [str(viewer) for viewer in self.perspectives],
                "disputed": self.disputed,
                "after": after,
                "frames": self.frames[after:],
            }
        )


def show(footage: Footage, language: Language, earlier: Showing | None = None) -> Showing:
    """Raises CheckFailed if not even the first record is sound.

    A running game's frames never change, so those of an `earlier` showing of it are kept.
    """
    failure = None if footage.running else _failure_in(footage.records)
    history = list(footage.history(failure.seq - 1 if failure else len(footage.records)))
    state = history[-1].state
    perspectives = perspectives_of(state, footage.running)
    kept = earlier.frames if earlier and footage.running else ()
    frames = frames_of(history, len(kept), perspectives, narrator_of(state, language))
    flags = [event for _, event, _ in history if isinstance(event, Flagged)]
    return Showing(
        length=len(footage.records),
        heading=heading_of(
            history, language, running=footage.running, failure=failure, records=footage.records
        ),
        perspectives=perspectives,
        frames=(*kept, *(Raw(msgspec.json.encode(frame)) for frame in frames)),
        disputed=tuple(sorted({flag.at for flag in flags if 1 <= flag.at <= state.seq})),
    )


def narrator_of(state: State, language: Language) -> Narrator:
    return Narrator([player.name for player in state.players], language)


def _failure_in(records: Sequence[Record]) -> CheckFailed | None:
    if len(records) > MAX_RECORDS:
        raise TooLong
    sound, failure = sound_part(records)
    if failure and not sound:
        raise failure
    return failure
