"""One game made ready to show, in one language: checked, told, and cut into frames."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from domain.annotations import Flagged
from domain.limits import MAX_VIEWED_RECORDS
from domain.state import State
from projections.language import Language
from projections.narration import Narrator
from projections.phrases import Phrases
from projections.rulebook.differences import Difference, FullRules, differences
from projections.secrets import Viewer
from replays.errors import CheckFailed, Unreadable
from replays.history import Moment, moments
from replays.record import Record
from replays.verify import sound_part
from server.viewer.frames import frames_of, perspectives_of
from server.viewer.heading import Heading, heading_of
from server.viewer.review import chances_of
from server.viewer.review.model import Point

_ = Phrases(__name__)

FRAME_OVERHEAD_BYTES = 100


class TooLong(Unreadable):
    """More records than the viewer shows."""


class ReplayInput(NamedTuple):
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
class PreparedReplay:
    """`length` counts the records given. `frames`, encoded already, stop before the first that fails."""

    length: int
    heading: Heading
    perspectives: tuple[Viewer, ...]
    frames: tuple[Raw, ...]
    disputed: tuple[int, ...]
    # Empty for a game that is running, or that fails the check.
    chances: list[Point]
    # How the game's numbers and readings differ from the standard.
    differences: tuple[Difference, ...] = ()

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
                "chances": self.chances,
                "after": after,
                "frames": self.frames[after:],
            }
        )


def prepare(replay: ReplayInput, language: Language, earlier: PreparedReplay | None = None) -> PreparedReplay:
    """Raises CheckFailed if not even the first record is sound.

    A running game's frames never change, so those of an `earlier` prepared of it are kept.
    """
    failure = None if replay.running else _failure_in(replay.records)
    history = list(replay.history(failure.seq - 1 if failure else len(replay.records)))
    state = history[-1].state
    perspectives = perspectives_of(state, replay.running)
    kept = earlier.frames if earlier and replay.running else ()
    frames = frames_of(history, len(kept), perspectives, narrator_of(state, language))
    flags = [event for _, event, _ in history if isinstance(event, Flagged)]
    return PreparedReplay(
        length=len(replay.records),
        heading=heading_of(
            history, language, running=replay.running, failure=failure, records=replay.records
        ),
        perspectives=perspectives,
        frames=(*kept, *(Raw(msgspec.json.encode(frame)) for frame in frames)),
        disputed=tuple(sorted({flag.at for flag in flags if 1 <= flag.at <= state.seq})),
        chances=[] if replay.running or failure else chances_of([event for _, event, _ in history]),
        differences=tuple(differences(FullRules.of_state(state), language)),
    )


def narrator_of(state: State, language: Language) -> Narrator:
    return Narrator([player.name for player in state.players], language)


def _failure_in(records: Sequence[Record]) -> CheckFailed | None:
    if len(records) > MAX_VIEWED_RECORDS:
        raise TooLong(_("The file has too many records: the limit is {limit}.", limit=MAX_VIEWED_RECORDS))
    sound, failure = sound_part(records)
    if failure and not sound:
        raise failure
    return failure
