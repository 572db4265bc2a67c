"""The two doors into the rules: opening a game, and giving it a command."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import UNSET

from domain.annotations import Annotation
from domain.box import FIRST_RULESET
from domain.cards import Deck
from domain.chance import Chance, OutOfDraws, Seeded, digest
from domain.commands import UNASKED, Command, Default, Giver, Resign, Stop
from domain.events import FORMAT, CommandAccepted, GameCreated, Origin, TournamentTable
from domain.evolve import Event, evolve, initial_state
from domain.refusal import Refusal
from domain.rules import ending, flow, questions, setup
from domain.scenario import Scenario
from domain.scenario_check import check_scenario
from domain.state import State
from domain.table import Table


class Decision(NamedTuple):
    """`missing_draw` names the deck whose next card a scoresheet lacks. The game then goes no further."""

    events: list[Event]
    state: State
    missing_draw: Deck | None = None


def creation(
    scenario: Scenario,
    origin: Origin,
    seed: str | None,
    game: str | None = None,
    tournament: TournamentTable | None = None,
    ruleset: str | None = None,
) -> GameCreated:
    """Without a `ruleset`, the game plays the scenario's, or else knights-1."""
    return GameCreated(
        format=FORMAT,
        ruleset=ruleset or scenario.ruleset or FIRST_RULESET,
        origin=origin,
        scenario=scenario,
        game=UNSET if game is None else game,
        seed=UNSET if seed is None else seed,
        seed_hash=UNSET if seed is None else digest(seed),
        tournament=tournament or UNSET,
    )


def chance_of(created: GameCreated) -> Seeded:
    assert created.seed is not UNSET, "a cardboard game's chance is its written draws"
    return Seeded(created.seed, created.scenario.decks or None)


def open_game(created: GameCreated, chance: Chance) -> Decision:
    """`created` and its consequences, up to the first question."""
    table = Table(initial_state(created), chance)
    check_scenario(created.scenario, table.state.box, created.ruleset)
    table.events.append(created)
    return _play(table, lambda: setup.unpack(table, created.scenario))


def decide(state: State, seat: int | None, command: Command, chance: Chance, by: Giver = "seat") -> Decision:
    """The command's record and its consequences, up to the next question. Raises a Refusal."""
    _check_speaker(state, seat, command, by)
    table = Table(state, chance)
    ask = None if isinstance(command, UNASKED) else state.ask
    table.emit(CommandAccepted(seat, by, state.turn, ask, command))
    return _play(table, lambda: _obey(table, seat, command))


def noted(state: State, annotation: Annotation) -> Decision:
    """An annotation needs no rule's leave, and has no consequences."""
    return Decision([annotation], evolve(state, annotation))


def _obey(table: Table, seat: int | None, command: Command) -> None:
    if seat is None or isinstance(command, Stop):
        ending.end_game(table, "G5", "stopped")
    elif isinstance(command, Resign):
        flow.resign(table, seat)
    else:
        questions.answer(table, seat, command)


def _play(table: Table, first: Callable[[], None]) -> Decision:
    try:
        first()
        flow.play_on(table)
    except OutOfDraws as missing:
        return Decision(table.events, table.state, missing.deck)
    return Decision(table.events, table.state)


def _check_speaker(state: State, seat: int | None, command: Command, by: Giver) -> None:
    if (seat is None) != isinstance(command, Stop):
        raise Refusal("forbidden", "only an arbiter stops a game, and only a seat plays in it", "G5")
    if not _may_give(by, command):
        raise Refusal("forbidden", f"that command cannot come from the {by}")
    if state.over:
        raise Refusal("game_over", "the game is over", "G1")
    if seat is not None and not 1 <= seat <= len(state.players):
        raise Refusal("not_in_game", f"this game has no seat {seat}", "C1")
    if seat is not None and state.player(seat).out:
        raise Refusal(
            "not_in_game", f"seat {seat} is out of the game", "G4" if seat in state.resigned else "F7"
        )
    if command.turn is not UNSET and command.turn != state.turn:
        raise Refusal("stale_turn", f"the open question is turn {state.turn}, not {command.turn}", "D2")
    if not _may_speak_now(state, seat, command):
        rule = "R2" if state.ask == "program" else "D2"
        raise Refusal("not_asked", f"seat {seat} is not being asked anything", rule)


def _may_speak_now(state: State, seat: int | None, command: Command) -> bool:
    if state.waiting:
        return seat in state.waiting or isinstance(command, Resign | Stop)
    # A scoresheet lacks a draw. That game cannot go on, but it can still end, as at the bell between rounds.
    return isinstance(command, Stop) or (isinstance(command, Resign) and len(state.standing()) == 2)


def _may_give(by: Giver, command: Command) -> bool:
    if by == "clock":
        return isinstance(command, Default | Resign | Stop)
    if by == "arbiter":
        return isinstance(command, Stop | Resign)
    return by != "scoresheet" and not isinstance(command, Stop)
