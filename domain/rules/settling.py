"""L5: settling the event cards drawn and the chests entered."""

from domain import events as e
from domain.cards import kind_of
from domain.rulesets import ruleset_named
from domain.table import Table


def settle_next(table: Table) -> None:
    due, ruleset = table.state.unsettled[0], ruleset_named(table.state.ruleset)
    card = kind_of(due.card) if due.card else None
    effect = ruleset.effects[card] if card else ruleset.chest
    table.emit(e.CardSettled("L5", due.seat, card) if card else e.ChestOpened("L5", due.seat))
    if table.state.player(due.seat).out:
        table.emit(e.NothingHappened("L5", due.seat, "golem_out"))
    else:
        effect.settle(table, effect.rule, due)
