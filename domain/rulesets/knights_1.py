"""The first ruleset. Every other one is a subclass that overrides what differs."""

from collections.abc import Mapping, Sequence

from domain.box import FIRST_RULESET, KNIGHTS_1, Box
from domain.cards import Action
from domain.rules import fight, ranking, steps
from domain.rules.effects import CHEST, EFFECTS, Effect
from domain.state import Player, State
from domain.table import Table


class Ruleset:
    """A game's numbers and behaviour. A released ruleset never changes: a correction is a new one.

    A variant cites new ids for the rules that it adds or changes. Their texts, and the names of its
    cards, are in a TOML file beside its module, which `projections.rulebook` reads.
    """

    name: str = FIRST_RULESET
    box: Box = KNIGHTS_1
    # Every event card that a game may hold, whether or not the usual box has a copy.
    effects: dict[str, Effect] = EFFECTS
    chest: Effect = CHEST

    def step(self, table: Table, number: int, cards: Mapping[int, Action]) -> None:
        steps.step(table, number, cards)

    def fight(self, table: Table, actions: Mapping[int, Sequence[Action]]) -> None:
        fight.fight(table, actions)

    def rank(self, state: State, player: Player) -> tuple[int, ...]:
        return ranking.rank(state, player)
