"""The standard Golems are not equals, so a lot that deals them gives one kind to the whole table."""

from msgspec.structs import replace

from domain.rulesets import ruleset_named
from domain.scenario import Scenario
from domain.tournament.lots import lot
from domain.tournament.regulations.first import Regulations
from domain.tournament.state import Game, Tournament


class FairGolems(Regulations):
    def scenario_at_table(self, state: Tournament, game: Game) -> Scenario:
        scenario, settings = super().scenario_at_table(state, game), game.settings
        standard = ruleset_named(state.ruleset).box
        golems = standard.changed(settings.box).golems
        if settings.golem or settings.options.setup != "quick" or golems != standard.golems:
            return scenario
        kind = min(golems, key=lambda kind: lot(state.seed, f"golem/{kind}/{game.round}", game.table))
        return replace(scenario, players=tuple(replace(player, golem=kind) for player in scenario.players))
