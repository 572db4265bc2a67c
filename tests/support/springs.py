"""A second ruleset, for the tests alone: a new card, a changed fight and another ranking.

Its rules are numbered from 91, out of the way of those that a released ruleset may add.
"""

from msgspec.structs import replace

from domain.events import DamageSummed
from domain.rules.effects import Effect
from domain.rulesets import Ruleset


def _mend(table, rule, seat, repairs):
    before = table.state.player(seat).damage
    table.emit(DamageSummed(rule, seat, (), 0, 0, 0, repairs, before, before - repairs))


def _spring(table, rule, due):
    _mend(table, rule, due.seat, table.state.player(due.seat).damage)


class Springs(Ruleset):
    name = "springs-1"
    box = replace(Ruleset.box, event={**Ruleset.box.event, "spring": 12})
    effects = Ruleset.effects | {"spring": Effect("E91", _spring)}

    def fight(self, table, actions):
        super().fight(table, actions)
        for player in table.state.in_round_order():
            if player.damage and "wait" in actions.get(player.seat, ()):
                _mend(table, "F91", player.seat, 1)

    def rank(self, state, player):
        return (0, -player.knights_beaten) if not player.out else super().rank(state, player)


SPRINGS = Springs()
