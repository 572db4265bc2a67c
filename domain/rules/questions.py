"""Which answers fit the open question, and what the default says (D3)."""

from collections.abc import Callable, Sequence
from typing import Any

from domain import commands as c
from domain.events import Passed
from domain.refusal import illegal
from domain.rules import pieces, programs, tampering, tiles
from domain.state import State
from domain.table import Table


def _pass(table: Table, seat: int, command: c.Pass) -> None:
    assert table.state.ask is not None
    table.emit(Passed(_rule_of_question(table.state), seat, table.state.ask))


_ANSWERS: dict[c.Ask | None, dict[type, Callable[[Table, int, Any], None]]] = {
    "tile": {c.LayTile: tiles.lay_tile},
    "golem": {c.PlaceGolem: pieces.place_golem},
    "knight": {c.PlaceKnight: pieces.place_knight},
    "token": {c.PlaceToken: pieces.place_token, c.Pass: _pass},
    "program": {c.HandIn: programs.hand_in},
    "chest": {c.Swap: tampering.swap, c.Pass: _pass},
    "market": {c.Swap: tampering.swap, c.Pass: _pass},
    "thief": {c.Steal: tampering.steal},
}
_RULES: dict[c.Ask | None, str] = {
    "tile": "S1",
    "golem": "S5",
    "knight": "S6",
    "token": "S7",
    "program": "R2",
    "chest": "M9",
    "market": "E6",
    "thief": "E5",
}


def _rule_of_question(state: State) -> str:
    return "E2" if state.ask == "knight" and state.round else _RULES[state.ask]


def answer(table: Table, seat: int, command: c.Answer | c.Default) -> None:
    state = table.state
    if isinstance(command, c.Default):
        if state.ask == "program":
            programs.hand_in_idle(table, seat)
            return
        command = _default_answer(table, seat)
    fitting = _ANSWERS[state.ask]
    if type(command) not in fitting:
        wanted = " or ".join(kind.__struct_config__.tag for kind in fitting)  # type: ignore[attr-defined]
        raise illegal(_rule_of_question(state), f"the open question is {state.ask}, which takes {wanted}")
    fitting[type(command)](table, seat, command)


def legal_answers(state: State, seat: int) -> Sequence[c.Answer]:
    """Empty for a program, of which there are too many to list."""
    match state.ask if seat in state.waiting else None:
        case "tile":
            return list(tiles.tile_placements(state))
        case "golem":
            return pieces.golem_placements(state, seat)
        case "knight":
            return pieces.knight_placements(state)
        case "token":
            return [*pieces.token_placements(state), c.Pass()]
        case "chest" | "market":
            return [*tampering.swaps(state, seat), c.Pass()]
        case "thief":
            return tampering.steals(state, seat)
    return []


def _default_answer(table: Table, seat: int) -> c.Answer:
    state = table.state
    if state.ask in ("chest", "market"):
        return c.Pass()
    if state.ask == "tile":
        return next(tiles.tile_placements(state, lambda joining: table.chance.by_lot(state.turn, joining)))
    return table.chance.by_lot(state.turn, legal_answers(state, seat))[0]
