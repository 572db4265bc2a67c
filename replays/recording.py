"""A game played in memory, with no server and no clock."""

from msgspec import UNSET

from domain.annotations import Annotation
from domain.chance import Chance, digest
from domain.commands import Command, Giver
from domain.decide import Decision, chance_of, creation, decide, noted, open_game
from domain.events import GameCreated
from domain.evolve import Event
from domain.scenario import Scenario
from replays.game_records import seal_game
from replays.record import EMPTY_CHAIN, Record, canonical


class Recording:
    def __init__(self, created: GameCreated, chance: Chance | None = None) -> None:
        self.created = created
        self.chance = chance or chance_of(created)
        self.events: list[Event] = []
        self._take(open_game(created, self.chance))

    @classmethod
    def local(cls, scenario: Scenario, ruleset: str | None = None) -> "Recording":
        return cls(creation(scenario, "local", local_seed(scenario), ruleset=ruleset))

    def give(self, seat: int | None, command: Command, by: Giver = "seat") -> list[Event]:
        return self._take(decide(self.state, seat, command, self.chance, by))

    def annotate(self, annotation: Annotation) -> None:
        self._take(noted(self.state, annotation)._replace(missing_draw=self.missing_draw))

    def records(self) -> list[Record]:
        return seal_game(
            self.events, EMPTY_CHAIN, 0, None if self.created.seed is UNSET else self.created.seed
        )

    def _take(self, decision: Decision) -> list[Event]:
        self.events += decision.events
        self.state = decision.state
        self.missing_draw = decision.missing_draw
        return decision.events


def local_seed(scenario: Scenario) -> str:
    """The scenario's own, or one that follows from it. Adding commands to a file keeps its game."""
    return digest(canonical(scenario).decode())[:32] if scenario.seed is UNSET else scenario.seed
