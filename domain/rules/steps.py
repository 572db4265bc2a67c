"""M1–M9: one step of all Golems at once."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import UNSET

from domain import events as e
from domain.cards import Action
from domain.dungeon import through_passage
from domain.geometry import LEFT_OF, OPPOSITE, RIGHT_OF, Direction, Place
from domain.state import State
from domain.table import Table


class Move(NamedTuple):
    card: Action
    origin: Place
    toward: Direction
    to: Place
    barrel_to: Place | None


class Block(NamedTuple):
    rule: str
    reason: e.BlockReason
    others: tuple[int, ...] = ()


def step(table: Table, number: int, cards: Mapping[int, Action]) -> None:
    """`cards` are by seat, in round order."""
    state = table.state
    moves: dict[int, Move] = {}
    for seat, card in cards.items():
        at, facing = state.player(seat).stance
        if card in ("left", "right"):
            table.emit(
                e.GolemTurned("M1", seat, number, card, (LEFT_OF if card == "left" else RIGHT_OF)[facing])
            )
            continue
        toward = facing if card == "forward" else OPPOSITE[facing]
        aim = _aim(state, card, at, toward)
        if isinstance(aim, Move):
            moves[seat] = aim
        else:
            table.emit(e.GolemBlocked(aim.rule, seat, number, card, at, toward, aim.reason, aim.others))
    if not moves:
        return

    for seat, block in _collisions(state, moves).items():
        card, at, toward, _, _ = moves.pop(seat)
        table.emit(e.GolemBlocked(block.rule, seat, number, card, at, toward, block.reason, block.others))
    _move(table, number, moves)
    for seat, move in moves.items():
        _enter(table, seat, move.to)


def _aim(state: State, card: Action, at: Place, toward: Direction) -> Move | Block:
    """M2–M4: what stops a Golem whatever the others do."""
    to = through_passage(state.tiles, at, toward)
    if to is None:
        return Block("M2", "wall")
    token = state.tokens.get(to)
    if token is None:
        return Move(card, at, toward, to, None)
    if token.kind == "logic":
        return Block("M3", "logic")
    beyond = through_passage(state.tiles, to, toward)
    if beyond is None or beyond in state.knights or beyond in state.tokens:
        return Block("M4", "barrel")
    if behind := state.golem_seats().get(beyond):
        return Block("M4", "barrel", (behind,))
    return Move(card, at, toward, to, beyond)


def _collisions(state: State, moves: Mapping[int, Move]) -> dict[int, Block]:
    """M5–M7: which Golems stop each other."""
    standing = state.golem_seats()
    blocks = {}
    for seat, move in moves.items():
        rivals = [other for other in moves if other != seat and _claims(move) & _claims(moves[other])]
        ahead = standing.get(move.to)
        if rivals:
            blocks[seat] = Block("M5", "contested", tuple(rivals))
        elif ahead and state.options.head_on != "swap" and _oncoming(moves, move):
            blocks[seat] = Block("M6", "head_on", (ahead,))
    # Each Golem that stays may stop the one behind it, so a queue needs a pass for each.
    for _ in moves:
        for seat, move in moves.items():
            ahead = standing.get(move.to)
            if seat not in blocks and ahead and (ahead not in moves or ahead in blocks):
                blocks[seat] = Block("M7", "golem", (ahead,))
    return blocks


def _oncoming(moves: Mapping[int, Move], move: Move) -> int | None:
    """M6: the seat whose Golem makes this move the other way round."""
    for seat, other in moves.items():
        if other.origin == move.to and other.to == move.origin:
            return seat
    return None


def _claims(move: Move) -> set[Place]:
    return {move.to} if move.barrel_to is None else {move.to, move.barrel_to}


def _move(table: Table, number: int, moves: Mapping[int, Move]) -> None:
    """Leaders before followers, so that no record shows two Golems on a tile, short of a circle or a swap."""
    waiting, may_swap = dict(moves), table.state.options.head_on == "swap"
    while waiting:
        held = {move.origin for move in waiting.values()}
        seat = next((seat for seat, move in waiting.items() if move.to not in held), next(iter(waiting)))
        move = waiting.pop(seat)
        if move.barrel_to:
            table.emit(e.BarrelPushed("M4", seat, number, move.to, move.barrel_to))
        if may_swap and (other := _oncoming(moves, move)):
            table.emit(e.GolemMoved("M6", seat, number, move.card, move.origin, move.to, other))
        else:
            table.emit(e.GolemMoved("M1", seat, number, move.card, move.origin, move.to))


def _enter(table: Table, seat: int, place: Place) -> None:
    if table.state.tiles[place].chest:
        _enter_chest(table, seat, place)
    if place in table.state.knights:
        _draw_event_card(table, seat, place)


def _enter_chest(table: Table, seat: int, place: Place) -> None:
    if table.state.player(seat).chest_spent:
        table.emit(e.NothingHappened("M9", seat, "chest_spent"))
    else:
        table.emit(e.ChestEntered("M9", seat, place, table.state.options.chest == "once" or UNSET))


def _draw_event_card(table: Table, seat: int, place: Place) -> None:
    state = table.state
    if not state.decks["event"]:
        if not state.discards:
            table.emit(e.NothingHappened("E7", seat, "no_event_cards"))
            return
        table.shuffle("E7", "event", state.event_shuffles + 1, state.discards)
    table.emit(e.CardDrawn("M8", seat, table.turn_up("event"), place))
