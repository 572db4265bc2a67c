"""E5, E6 and M9: changing a program that is already running."""

from collections.abc import Iterator

from domain.cards import ACTION_CARDS, ACTIONS_AFTER_BONUS, Card
from domain.commands import Steal, Swap
from domain.events import CardStolen, CardSwapped
from domain.refusal import illegal
from domain.rules.programs import hand
from domain.state import Player, State
from domain.table import Table


def _cards_to_run(state: State, player: Player) -> Iterator[tuple[int, int, Card]]:
    for line, cards in enumerate((player.program or ())[state.line :], start=state.line + 1):
        for place, card in enumerate(cards, start=1):
            if card:
                yield line, place, card


def _card_to_run(state: State, player: Player, command: Steal | Swap, rule: str) -> Card:
    for line, place, card in _cards_to_run(state, player):
        if (line, place) == (command.line, command.card):
            return card
    if 1 <= command.line <= state.line:
        raise illegal(rule, f"line {command.line} has already run")
    raise illegal(rule, f"seat {player.seat} has no card {command.card} in line {command.line}")


def steals(state: State, seat: int) -> list[Steal]:
    return [
        Steal(victim.seat, line, place)
        for victim in state.standing()
        if victim.seat != seat
        for line, place, _ in _cards_to_run(state, victim)
    ]


def steal(table: Table, seat: int, command: Steal) -> None:
    state = table.state
    if command.victim == seat or command.victim not in [player.seat for player in state.standing()]:
        raise illegal("E5", "the Thief robs an opponent who is still standing")
    victim = state.player(command.victim)
    card = _card_to_run(state, victim, command, "E5")
    removed = (victim.program or ())[command.line - 1] if card in ACTIONS_AFTER_BONUS else (card,)
    table.emit(CardStolen("E5", seat, victim.seat, command.line, command.card, removed))


def swaps(state: State, seat: int) -> list[Swap]:
    player = state.player(seat)
    in_hand = hand(player.program or ())
    return [
        Swap(line, place, replacement)
        for line, place, card in _cards_to_run(state, player)
        if card in ACTION_CARDS
        for replacement in in_hand
        if replacement != card
    ]


def swap(table: Table, seat: int, command: Swap) -> None:
    player = table.state.player(seat)
    old = _card_to_run(table.state, player, command, "E6")
    if old not in ACTION_CARDS or command.replacement not in ACTION_CARDS:
        raise illegal("E6", "only Action cards are swapped, never a Bonus")
    if command.replacement == old:
        raise illegal("E6", "a card is swapped for a different one")
    if command.replacement not in hand(player.program or ()):
        raise illegal("E6", f"no {command.replacement} card is left in the hand")
    rule = "M9" if table.state.ask == "chest" else "E6"
    table.emit(CardSwapped(rule, seat, command.line, command.card, old, command.replacement))
