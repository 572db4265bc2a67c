"""Plain slips, which take no search to see."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, cast

from domain import events as e
from domain.cards import ACTION_CARDS, ACTIONS_AFTER_BONUS, Bonus, Line, Program
from domain.dungeon import through_passage
from domain.evolve import Event
from domain.geometry import DIRECTIONS
from domain.refusal import Refusal
from domain.rules.programs import check_program
from domain.state import State
from projections.view import view_of
from server.bots.engine.positions import Positions
from server.bots.routes import Routes
from server.viewer.review.model import Slip, SlipKind
from server.viewer.review.rounds import Round, rounds_of


def slips_of(events: Sequence[Event]) -> list[Slip]:
    """In the order of the game. `events` are a game's, from its first."""
    return slips_in(rounds_of(events))


def slips_in(rounds: list[Round]) -> list[Slip]:
    slips = [slip for round_ in rounds for slip in (*_wasted_cards(round_), *_unused_bonuses(round_))]
    return sorted(slips, key=lambda slip: slip.seq)


def _wasted_cards(round_: Round) -> Iterator[Slip]:
    """One at most for each seat and line, and none once a rival has thrown the Golem off its course."""
    excused: set[int] = set()
    # In this line. A Loop that runs as far as a wall is no slip.
    moved: set[int] = set()
    slipped: set[int] = set()
    line_start = round_.start
    for before, event, after in round_.steps:
        kind: SlipKind
        match event:
            case e.ProgramHandedIn(lines=()):
                kind = "idle"
            case e.GolemBlocked(reason="wall"):
                kind = "wall"
            case e.GolemStruck() if _strikes_nothing(event, line_start, before):
                kind = "empty_strike"
            case e.GolemBlocked(others=(_, *_), seat=seat) | e.CardStolen(victim=seat):
                excused.add(seat)
                continue
            case e.GolemMoved():
                moved.add(event.seat)
                continue
            case e.LineStarted():
                line_start, moved, slipped = before, set(), set()
                continue
            case _:
                continue
        if event.seat not in excused | slipped and not (kind == "wall" and event.seat in moved):
            slipped.add(event.seat)
            yield Slip(after.seq, after.round, after.line, event.seat, kind)


def _strikes_nothing(strike: e.GolemStruck, line_start: State, now: State) -> bool:
    """A strike at a tile that a rival was on or beside is a fair guess."""
    if strike.ended_by == "golem" or any(at in now.knights or at in now.tokens for at in strike.path):
        return False
    near = [
        *strike.path,
        *[through_passage(now.tiles, at, side) for at in strike.path for side in DIRECTIONS],
    ]
    return not any(rival.at in near for rival in line_start.standing() if rival.seat != strike.seat)


def _unused_bonuses(round_: Round) -> Iterator[Slip]:
    """Where adding the Bonus to one line wins the game against what was played, whatever the cards do."""
    start, end = round_.start, round_.played_out()
    if start.bonus is None or end is None:
        return
    programs = [player.program or () for player in end.players]
    careless = {
        seat: seq
        for seat, (seq, program) in round_.handed_in().items()
        if program and all(len(line) == 1 for line in program) and not round_.won_by(seat)
    }
    if not careless:
        return
    positions = Positions(start, Routes(view_of(start)))
    for seat, seq in careless.items():
        for line, better in _with_bonus(programs[seat - 1], start.bonus):
            outcomes = positions.play(
                ((positions.start, 1.0),), [*programs[: seat - 1], better, *programs[seat:]]
            )
            last_round = start.round == start.options.rounds
            if all((end.over or last_round) and end.chances[seat - 1] == 1 for end, _ in outcomes):
                yield Slip(seq, start.round, line, seat, "unused_bonus", better)
                break


def _with_bonus(program: Program, bonus: Bonus) -> Iterator[tuple[int, Program]]:
    """Each legal way to put the Bonus before a line's card, with the line's number."""
    for index, (card,) in enumerate(program):
        lines: list[Line] = [(bonus, card)]
        if ACTIONS_AFTER_BONUS[bonus] == 2:
            lines = [(bonus, *pair) for other in ACTION_CARDS for pair in ((card, other), (other, card))]
        for line in lines:
            changed = (*program[:index], line, *program[index + 1 :])
            with suppress(Refusal):
                check_program(cast(Any, changed), (len(program),), bonus)
                yield index + 1, changed
