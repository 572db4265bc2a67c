"""One game made ready to show, in one language: checked, told, and cut into frames."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from msgspec import Raw

from domain import annotations as a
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


class TooLong(Unreadable):
    def __init__(self) -> None:
        super().__init__(f"the viewer shows at most {MAX_RECORDS} records")


@dataclass(frozen=True)
class Showing:
    """`length` counts the records given. `frames`, encoded already, stop before the first that fails."""

    length: int
    heading: Heading
    perspectives: tuple[Viewer, ...]
    frames: tuple[Raw, ...]
    disputed: tuple[int, ...]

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


def show_checked(records: Sequence[Record], language: Language) -> Showing:
    """A file, or a game that is over. Raises CheckFailed if not even its first record is sound."""
    history, failure = checked_history(records)
    heading = heading_of(history, language, running=False, failure=failure, records=records)
    return _showing(len(records), history, heading, language, None)


def show_running(records: Sequence[Record], language: Language, earlier: Showing | None) -> Showing:
    """A game in play. The frames of an `earlier` showing of it are kept, since they never change."""
    history = list(moments(records))
    heading = heading_of(history, language, running=True, failure=None, records=records)
    return _showing(len(records), history, heading, language, earlier)


def checked_history(records: Sequence[Record]) -> tuple[list[Moment], CheckFailed | None]:
    if len(records) > MAX_RECORDS:
        raise TooLong
    sound, failure = sound_part(records)
    if failure and not sound:
        raise failure
    return list(moments(sound)), failure


def narrator_of(state: State, language: Language) -> Narrator:
    return Narrator([player.name for player in state.players], language)


def _showing(
    length: int, history: list[Moment], heading: Heading, language: Language, earlier: Showing | None
) -> Showing:
    state = history[-1].state
    perspectives = perspectives_of(state, heading.running)
    kept = earlier.frames if earlier else ()
    frames = frames_of(history, len(kept), perspectives, narrator_of(state, language))
    flags = [event for _, event, _ in history if isinstance(event, a.Flagged)]
    return Showing(
        length=length,
        heading=heading,
        perspectives=perspectives,
        frames=(*kept, *(Raw(msgspec.json.encode(frame)) for frame in frames)),
        disputed=tuple(sorted({flag.at for flag in flags if 1 <= flag.at <= state.seq})),
    )
