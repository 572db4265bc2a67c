"""The one door for secrets (H1, H2): what a viewer may see of a state, and of a record."""

from typing import Any, Literal

from domain import events as e
from domain.commands import Swap
from domain.evolve import Event
from domain.state import Player, State, Token

# A seat's number, or "all" for someone entitled to every secret. An "arbiter" has looked at the cards on the
# table. They get no seed, salt or order of a deck, which would give away all that comes later too.
Viewer = int | Literal["spectator", "arbiter", "all"]
SeenLine = tuple[str | None, ...]

HIDDEN = "?"

# The fields that only the seat in the record's `seat` may see, and those that nobody may.
_OWN_FIELDS = {"program_handed_in": ("lines",), "card_swapped": ("card", "old", "new")}
_NOBODYS_FIELDS = {"game_created": ("seed",), "deck_shuffled": ("cards",), "token_placed": ("card",)}
_ALWAYS_SECRET = frozenset({e.GameCreated, e.DeckShuffled, e.ProgramHandedIn, e.CardSwapped})
TYPES_WITH_SECRETS = frozenset({"command_accepted", *_OWN_FIELDS, *_NOBODYS_FIELDS})


def sees_everything(state: State, viewer: Viewer) -> bool:
    return viewer == "all" or state.over


def seen_program(state: State, player: Player, viewer: Viewer) -> tuple[SeenLine, ...] | None:
    if player.program is None or viewer in (player.seat, "arbiter") or sees_everything(state, viewer):
        return player.program
    if not state.programs_laid:
        return None
    face_down = [tuple([card and HIDDEN for card in line]) for line in player.program[player.lines_shown :]]
    return (*player.program[: player.lines_shown], *face_down)


def seen_barrel_card(state: State, token: Token, viewer: Viewer) -> str | None:
    return token.card if viewer == "arbiter" or sees_everything(state, viewer) else None


def holds_secret(event: Event) -> bool:
    """Such an event's record is salted, so that its hash lets nobody test a guess."""
    if type(event) is e.CommandAccepted:
        return event.ask == "program" or isinstance(event.command, Swap)
    if type(event) is e.TokenPlaced:
        return bool(event.card)
    return type(event) in _ALWAYS_SECRET


def seen_data(record_type: str, data: dict[str, Any], viewer: Viewer) -> dict[str, Any]:
    """A running game's record as the viewer may see it. It never depends on what happened later."""
    if viewer == "all" or record_type not in TYPES_WITH_SECRETS:
        return data
    if viewer == "arbiter" and record_type not in ("game_created", "deck_shuffled"):
        return _without(data, "salt")
    seen = _without(data, "salt", *_NOBODYS_FIELDS.get(record_type, ()))
    if record_type == "game_created":
        return {**seen, "scenario": _without(data["scenario"], "seed", "decks")}
    if data.get("seat") == viewer:
        return seen
    if record_type != "command_accepted":
        return _without(seen, *_OWN_FIELDS.get(record_type, ()))
    if data["ask"] == "program":
        # `by` would give away an idle program, since that is all that a clock hands in.
        return _without(seen, "command", "by")
    if data["command"]["type"] == "swap":
        return {**seen, "command": _without(data["command"], "card", "with")}
    return seen


def _without(data: dict[str, Any], *fields: str) -> dict[str, Any]:
    return {name: value for name, value in data.items() if name not in fields}
