"""L1–L4: running one line of every program."""

from typing import cast

from domain.cards import Action, Line
from domain.dungeon import through_passage
from domain.events import ConditionDecided, LineStarted, Obstacle
from domain.rulesets import ruleset_named
from domain.state import Player, State
from domain.table import Table

STEP_CARDS = frozenset({"forward", "back", "left", "right"})


def run_line(table: Table) -> None:
    number = table.state.line + 1
    turned_up = tuple([_line_of(player, number) for player in table.state.players])
    table.emit(LineStarted("L1", number, turned_up))

    actions = {}
    for player in table.state.in_round_order():
        if line := turned_up[player.seat - 1]:
            actions[player.seat] = _actions(table, player, line)

    steps: list[dict[int, Action]] = []
    for seat, cards in actions.items():
        for index, card in enumerate(filter(STEP_CARDS.__contains__, cards)):
            if index == len(steps):
                steps.append({})
            steps[index][seat] = card
    ruleset = ruleset_named(table.state.ruleset)
    for step_number, cards_by_seat in enumerate(steps, start=1):
        ruleset.step(table, step_number, cards_by_seat)
    ruleset.fight(table, actions)


def obstacle_ahead(state: State, player: Player) -> Obstacle | None:
    """L2."""
    ahead = through_passage(state.tiles, *player.stance)
    if ahead is None:
        return "wall"
    if ahead in state.golem_seats():
        return "golem"
    if ahead in state.tokens:
        return state.tokens[ahead].kind
    return "knight" if ahead in state.knights else None


def _line_of(player: Player, number: int) -> Line | None:
    if player.out or player.program is None or number > len(player.program):
        return None
    return player.program[number - 1]


def _actions(table: Table, player: Player, line: Line) -> list[Action]:
    obstacle = None
    if line[0] == "condition":
        obstacle = obstacle_ahead(table.state, player)
        table.emit(ConditionDecided("L2", player.seat, obstacle, line[1] if obstacle else line[2]))
    return actions_of(line, obstacle is not None)


def actions_of(line: Line, obstacle: bool) -> list[Action]:
    """R3: the Action cards that the line runs, in order."""
    match line[0]:
        case "loop2":
            cards = line[1:] * 2
        case "loop3":
            cards = line[1:] * 3
        case "subroutine":
            cards = line[1:]
        case "condition":
            cards = (line[1] if obstacle else line[2],)
        case _:
            cards = line
    return cast("list[Action]", list(filter(None, cards)))
