"""A game as frames for the browser: each record's sentence, and how it changes each perspective's view."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import UNSET, Raw, Struct
from msgspec.structs import replace

from domain.state import State
from projections.narration import Narrator
from projections.secrets import TYPES_WITH_SECRETS, Viewer
from projections.view import View, view_of
from replays.history import Moment

Changes = dict[str, Any]

# A frame's place in the reel gives its `seq`, and nobody answers a question from the viewer.
_NOT_SENT = frozenset({"seq", "legal", "clock"})


class Frame(Struct, omit_defaults=True):
    """One record as a spectator has it. `privately` holds the fields that differ for another perspective.

    `data` is the record's, for the animation. A type of record that may hold a secret sends none.
    """

    type: str
    text: str
    changes: Changes
    rule: str | None = None
    seat: int | None = None
    routine: bool = False
    data: Raw | None = None
    privately: dict[str, Changes] = {}


def perspectives_of(state: State, running: bool) -> tuple[Viewer, ...]:
    """The first is the one to open with. A running game is only ever shown as a spectator sees it (H1)."""
    if running:
        return ("spectator",)
    return ("all", "spectator", *(player.seat for player in state.players))


def frames_of(
    history: Sequence[Moment], start: int, perspectives: Sequence[Viewer], narrator: Narrator
) -> list[Frame]:
    """The frames that follow the first `start` records."""
    before = _views(history[start - 1].state, perspectives) if start else {}
    frames = []
    for moment in history[start:]:
        after = _views(moment.state, perspectives)
        changes = {viewer: view_changes(before.get(viewer), view) for viewer, view in after.items()}
        frames.append(_frame(moment, changes, narrator))
        before = after
    return frames


def view_changes(before: View | None, after: View) -> Changes:
    """The fields that differ, and under `players` the fields that differ for each."""
    changes = _changed_fields(before, after)
    if "players" in changes:
        earlier = before.players if before else [None] * len(after.players)
        changes["players"] = [_changed_fields(*pair) for pair in zip(earlier, after.players, strict=True)]
    return changes


def _changed_fields(before: Struct | None, after: Struct) -> Changes:
    changes = {}
    for field in after.__struct_fields__:
        value = getattr(after, field)
        if field not in _NOT_SENT and value != getattr(before, field, UNSET):
            changes[field] = None if value is UNSET else value
    return changes


def _views(state: State, perspectives: Sequence[Viewer]) -> dict[Viewer, View]:
    public = view_of(state)
    # With no question open, a seat's view skips the search for legal answers, which is its one slow part.
    unasked = replace(state, ask=None)
    return {
        viewer: public if viewer == "spectator" else replace(view_of(unasked, viewer), waiting=public.waiting)
        for viewer in perspectives
    }


def _frame(moment: Moment, changes: dict[Viewer, Changes], narrator: Narrator) -> Frame:
    record = moment.record
    data = msgspec.json.decode(record.data)
    holds_secrets = record.type in TYPES_WITH_SECRETS
    public = narrator.tell(record.type, data, "spectator")
    privately = {}
    for viewer, own_changes in changes.items():
        own = narrator.tell(record.type, data, viewer) if holds_secrets else public
        differences = _changed_fields(public, own)
        if own_changes != changes["spectator"]:
            differences["changes"] = own_changes
        if differences:
            privately[str(viewer)] = differences
    animated = not (holds_secrets or public.routine or record.type == "annotation")
    return Frame(
        type=record.type,
        text=public.text,
        changes=changes["spectator"],
        rule=public.rule,
        seat=public.seat,
        routine=public.routine,
        data=record.data if animated else None,
        privately=privately,
    )
