"""E1–E6 and M9: what each event card does, and the chest."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec import UNSET

from domain import events as e
from domain.cards import kind_of
from domain.commands import Ask
from domain.rules.fight import fall_if_broken
from domain.rules.pieces import knight_placements
from domain.rules.tampering import steals, swaps
from domain.state import State, Unsettled
from domain.table import Table


class Effect(NamedTuple):
    """`settle` is given the `rule`, to cite in its events. The Golem that drew the card is standing."""

    rule: str
    settle: Callable[[Table, str, Unsettled], None]


def _knight_attacks(table: Table, rule: str, met: Unsettled) -> None:
    assert met.card is not None
    player, card = table.state.player(met.seat), kind_of(met.card)
    if met.knight_gone:
        table.emit(e.NothingHappened(rule, met.seat, "knight_gone"))
    elif card in table.state.golem_type(player).broken_by:
        table.emit(e.KnightAttacked(rule, met.seat, met.at, card, player.damage + 1))
        fall_if_broken(table, met.seat)
    else:
        gone = table.state.options.repelled_knights == "gone"
        table.emit(e.KnightRepelled(rule, met.seat, met.at, card, gone or UNSET))


def _dragon(table: Table, rule: str, due: Unsettled) -> None:
    if table.state.knights:
        table.emit(e.KnightsScattered(rule, due.seat, table.state.knights))
    else:
        table.emit(e.NothingHappened(rule, due.seat, "no_knights"))


def _greed(table: Table, rule: str, due: Unsettled) -> None:
    table.emit(e.GreedGranted(rule, due.seat))


def _ask(ask: Ask, table: Table, rule: str, due: Unsettled) -> None:
    if len(table.state.standing()) < 2:
        table.emit(e.NothingHappened("L5", due.seat, "game_over"))
    elif reason := _why_not_ask(table.state, due.seat, ask):
        table.emit(e.NothingHappened(rule, due.seat, reason))
    else:
        table.ask(rule, ask, due.seat)


def _why_not_ask(state: State, seat: int, ask: Ask) -> e.NoEffectReason | None:
    if ask == "knight":
        if not state.supply:
            return "no_supply"
        return None if knight_placements(state) else "no_free_tile"
    if ask == "thief":
        return None if steals(state, seat) else "no_card_to_steal"
    return None if swaps(state, seat) else "no_swap"


KNIGHT_ATTACK = Effect("E1", _knight_attacks)
CHEST = Effect("M9", partial(_ask, "chest"))
EFFECTS: dict[str, Effect] = {
    "rock": KNIGHT_ATTACK,
    "scissors": KNIGHT_ATTACK,
    "paper": KNIGHT_ATTACK,
    "knight": Effect("E2", partial(_ask, "knight")),
    "dragon": Effect("E3", _dragon),
    "greed": Effect("E4", _greed),
    "thief": Effect("E5", partial(_ask, "thief")),
    "market": Effect("E6", partial(_ask, "market")),
}
