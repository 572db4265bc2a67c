"""From a command to its events, or a refusal, by the tournament's own regulations."""

from domain.tournament.commands import AnyCommand
from domain.tournament.events import Actor, Event
from domain.tournament.pairing import propose
from domain.tournament.rounds import Pair
from domain.tournament.state import Tournament


def decide(state: Tournament, command: AnyCommand, now: int, pair: Pair = propose) -> list[Event]:
    """A command that asks for what is already so gives no events, which makes pressing twice harmless.

    `pair` lets a caller work out the proposal elsewhere, since that can take seconds.
    """
    return state.regulations.decide(state, command, now, pair)


def require_authority(state: Tournament, by: Actor, command: AnyCommand) -> None:
    state.regulations.require_authority(state, by, command)
