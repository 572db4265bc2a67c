"""A game's state from its events. It takes a ruleset's numbers, and runs none of its rules."""

from collections.abc import Iterable

from msgspec import UNSET
from msgspec.structs import replace

from domain import events as e
from domain.changes import CHANGES, Changes, Event, evolve
from domain.rulesets import ruleset_named
from domain.state import Player, State

__all__ = ["Changes", "Event", "evolve", "fold", "initial_state"]


def initial_state(created: e.GameCreated) -> State:
    scenario, position = created.scenario, created.scenario.position
    box = ruleset_named(created.ruleset).box.changed(scenario.box)
    players = [Player(seat, p.name, p.golem or None) for seat, p in enumerate(scenario.players, start=1)]
    supply = box.knights
    if position is not UNSET:
        supply -= position.knights_gone or 0
        for index, golem in enumerate(position.golems[: len(players)]):
            if golem is None:
                players[index] = replace(players[index], out=True, fell_in=(0, 0))
                continue
            players[index] = replace(
                players[index],
                damage=golem.damage or 0,
                knights_beaten=golem.knights_beaten or 0,
                greed_next_round=golem.greed is True,
            )
    options, arranged = scenario.full_options(), scenario.arranged
    return State(1, box, options, arranged, tuple(players), supply, {}, {}, {}, ruleset=created.ruleset)


def fold(events: Iterable[Event]) -> State:
    """The state after a game's events, from its first."""
    stream = iter(events)
    created = next(stream)
    assert isinstance(created, e.GameCreated)
    state = initial_state(created)
    seq = 1
    # As `evolve`, but an event that changes nothing else does not copy the state to count itself.
    for seq, event in enumerate(stream, start=2):  # noqa: B007
        if changes := CHANGES.get(type(event)):
            state = replace(state, **changes(state, event))
    return replace(state, seq=seq)
