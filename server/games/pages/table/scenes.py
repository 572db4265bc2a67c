"""Cuts a stretch of a game into the scenes that the table plays, one after another."""

from collections.abc import Sequence
from itertools import groupby

import msgspec
from msgspec import Struct

from domain import events as e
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


class Scene(Struct):
    """Records that happen at once, the view after them, and how long to show it."""

    records: list[Record]
    view: View
    caption: str
    ms: int


def scenes(
    game: LiveGame, records: Sequence[Record], after: int, viewer: Viewer, language: Language
) -> list[Scene]:
    narrator = Narrator(game.shown_names(), language)

    def scene(together: list[Moment]) -> Scene:
        seen = seen_records([moment.record for moment in together], viewer)
        told = [narrator.tell(record.type, msgspec.json.decode(record.data), viewer).text for record in seen]
        ms = max(SCENE_MS[type(moment.event)] for moment in together)
        return Scene(seen, game.view(viewer, past=together[-1].state), " ".join(told), ms)

    shown = (m for m in moments(records) if m.record.seq > after and type(m.event) in SCENE_MS)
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
