"""L5 and E1–E6: settling the event cards drawn and the chests entered."""

from typing import cast

from domain import events as e
from domain.cards import EventCard, kind_of
from domain.commands import Ask
from domain.rules.fight import fall_if_broken
from domain.rules.pieces import knight_placements
from domain.rules.tampering import steals, swaps
from domain.state import State, Unsettled
from domain.table import Table

_QUESTIONS: dict[EventCard | None, tuple[str, Ask]] = {
    None: ("M9", "chest"),
    "knight": ("E2", "knight"),
    "thief": ("E5", "thief"),
    "market": ("E6", "market"),
}


def settle_next(table: Table) -> None:
    due = table.state.unsettled[0]
    card = cast(EventCard, kind_of(due.card)) if due.card else None
    table.emit(e.CardSettled("L5", due.seat, card) if card else e.ChestOpened("L5", due.seat))
    if table.state.player(due.seat).out:
        table.emit(e.NothingHappened("L5", due.seat, "golem_out"))
    elif card is None or card in _QUESTIONS:
        _ask(table, due.seat, *_QUESTIONS[card])
    elif card == "dragon":
        _dragon(table, due.seat)
    elif card == "greed":
        table.emit(e.GreedGranted("E4", due.seat))
    else:
        _knight_attacks(table, due, card)


def _why_not_ask(state: State, seat: int, ask: Ask) -> e.NoEffectReason | None:
    if ask == "knight":
        if not state.supply:
            return "no_supply"
        return None if knight_placements(state) else "no_free_tile"
    if ask == "thief":
        return None if steals(state, seat) else "no_card_to_steal"
    return None if swaps(state, seat) else "no_swap"


def _ask(table: Table, seat: int, rule: str, ask: Ask) -> None:
    if len(table.state.standing()) < 2:
        table.emit(e.NothingHappened("L5", seat, "game_over"))
    elif reason := _why_not_ask(table.state, seat, ask):
        table.emit(e.NothingHappened(rule, seat, reason))
    else:
        table.ask(rule, ask, seat)


def _dragon(table: Table, seat: int) -> None:
    if table.state.knights:
        table.emit(e.KnightsScattered("E3", seat, table.state.knights))
    else:
        table.emit(e.NothingHappened("E3", seat, "no_knights"))


def _knight_attacks(table: Table, met: Unsettled, card: EventCard) -> None:
    player = table.state.player(met.seat)
    if met.knight_gone:
        table.emit(e.NothingHappened("E1", met.seat, "knight_gone"))
    elif card in table.state.golem_type(player).broken_by:
        table.emit(e.KnightAttacked("E1", met.seat, met.at, card, player.damage + 1))
        fall_if_broken(table, met.seat)
    else:
        table.emit(e.KnightRepelled("E1", met.seat, met.at, card))
