"""The end of a game, and its places."""

from domain.events import EndReason, GameEnded
from domain.rulesets import ruleset_named
from domain.state import State
from domain.table import Table


def end_game(table: Table, rule: str, reason: EndReason) -> None:
    table.emit(GameEnded(rule, places(table.state), reason))


def places(state: State) -> tuple[int, ...]:
    ranks = [ruleset_named(state.ruleset).rank(state, player) for player in state.players]
    return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)
