"""Cuts a stretch of a game into the scenes that the table plays, one after another."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby

import msgspec
from msgspec import Struct

from domain import events as e
from domain.state import State
from projections.clock import ANIMATION_MS
from projections.language import Language
from projections.narration import Narrator
from projections.secrets import Viewer
from projections.view import View
from replays.game_records import seen_records
from replays.history import Moment, moments
from replays.record import Record
from server.games.live_game import LiveGame

# The clock makes no allowance for these, so they take no longer than a piece needs to land.
PLACING_MS = dict.fromkeys((e.TileLaid, e.GolemPlaced, e.KnightPlaced, e.TokenPlaced), 300)
SCENE_MS = PLACING_MS | ANIMATION_MS
READING_MS_PER_CHARACTER = 45
LONGEST_READING_MS = 4000


class Scene(Struct):
    """Records that happen at once, the view after them, how long to show it, and how long to read it."""

    records: list[Record]
    view: View
    caption: str
    ms: int
    reading_ms: int


def scenes(
    game: LiveGame, records: Sequence[Record], after: int, viewer: Viewer, language: Language
) -> list[Scene]:
    history = (moment for moment in moments(records) if moment.record.seq > after)
    narrator = Narrator(game.shown_names(), language)
    return scenes_of(history, viewer, narrator, partial(game.view, viewer), timed=game.clock is not None)


def scenes_of(
    history: Iterable[Moment],
    viewer: Viewer,
    narrator: Narrator,
    view_at: Callable[[State], View],
    timed: bool = False,
) -> list[Scene]:
    def scene(together: list[Moment]) -> Scene:
        seen = seen_records([moment.record for moment in together], viewer)
        told = [narrator.tell(record.type, msgspec.json.decode(record.data), viewer).text for record in seen]
        caption = " ".join(told)
        # A clock allows for each event's time and no more. Without one, the scene waits for its reader.
        ms = sum(SCENE_MS[type(moment.event)] for moment in together)
        placing = type(together[0].event) in PLACING_MS
        reading_ms = ms if placing else min(len(caption) * READING_MS_PER_CHARACTER, LONGEST_READING_MS)
        return Scene(
            seen, view_at(together[-1].state), caption, ms if timed else max(ms, reading_ms), reading_ms
        )

    shown = (moment for moment in history if type(moment.event) in SCENE_MS)
    return [scene(list(together)) for _, together in groupby(shown, key=_instant)]


def _instant(moment: Moment) -> object:
    """Equal for what the rules make simultaneous: one step's moves, or one fight's strikes or damage."""
    match moment.event:
        case e.GolemMoved() | e.GolemTurned() | e.GolemBlocked() | e.BarrelPushed():
            return "step", moment.event.step
        case e.GolemStruck() | e.GolemDefended():
            return "strikes"
        case e.DamageSummed():
            return "damage"
    return moment.record.seq
