"""R1–R3: the round's Bonus, and the programs written with it."""

from collections import Counter
from typing import cast

from domain.cards import ACTION_CARD_COUNT, ACTION_CARDS, ACTIONS_AFTER_BONUS, Bonus, Card, Program
from domain.commands import HandIn
from domain.events import ProgramHandedIn, RoundStarted
from domain.refusal import illegal
from domain.state import Player, State
from domain.table import Table


def start_round(table: Table, number: int) -> None:
    luck = table.turn_up("luck")
    table.emit(RoundStarted("R1", number, None if luck == "none" else cast(Bonus, luck)))
    table.ask("R2", "program", *[player.seat for player in table.state.standing()])


def program_lengths(state: State, player: Player) -> tuple[int, ...]:
    if player.golem is None:
        return ()
    lines = state.golem_type(player).lines
    return (lines, lines + 1) if player.greed and lines < ACTION_CARD_COUNT else (lines,)


def hand_in(table: Table, seat: int, command: HandIn) -> None:
    lengths = program_lengths(table.state, table.state.player(seat))
    check_program(command.lines, lengths, table.state.bonus)
    table.emit(ProgramHandedIn("R2", seat, command.lines))


def hand_in_idle(table: Table, seat: int) -> None:
    # Under R2 like any other, since the rule's id is public and idleness is not (H1).
    table.emit(ProgramHandedIn("R2", seat, ()))


def check_program(lines: tuple[tuple[Card, ...], ...], lengths: tuple[int, ...], bonus: Bonus | None) -> None:
    if len(lines) not in lengths:
        raise illegal("R2", f"the program must have {' or '.join(map(str, lengths))} lines, not {len(lines)}")
    for number, line in enumerate(lines, start=1):
        if len(line) != 1 or line[0] not in ACTION_CARDS:
            _check_bonus_line(number, line, bonus)
    cards = [card for line in lines for card in line]
    if bonus and cards.count(bonus) > 1:
        raise illegal("R1", "the Bonus may be used once in a round")
    for card, held in ACTION_CARDS.items():
        if cards.count(card) > held:
            raise illegal("C6", f"the program has {cards.count(card)} {card} cards, and a player has {held}")


def _check_bonus_line(number: int, line: tuple[Card, ...], bonus: Bonus | None) -> None:
    if not line or line[0] not in ACTIONS_AFTER_BONUS:
        raise illegal("R3", f"line {number} must be one Action card, or the Bonus and its Action cards")
    if line[0] != bonus:
        raise illegal("R1", f"line {number} uses {line[0]}, but this round's Bonus is {bonus or 'none'}")
    wanted = ACTIONS_AFTER_BONUS[line[0]]
    if len(line) != 1 + wanted or not all(card in ACTION_CARDS for card in line[1:]):
        cards = "one Action card" if wanted == 1 else "two Action cards"
        raise illegal("R3", f"in line {number}, {line[0]} must be followed by {cards}")


def hand(program: Program) -> list[Card]:
    """C6: the kinds of Action card of which a copy is not lying in the program."""
    lying = Counter(card for line in program for card in line)
    return [card for card, held in ACTION_CARDS.items() if lying[card] < held]
