"""What comes next. It reads the state alone, so a game can stop at any question and go on from there."""

from domain.commands import Default
from domain.events import PlayerResigned, ProgramsLaid, QuestionLapsed, RoundEnded
from domain.rules import questions
from domain.rules.ending import end_game
from domain.rules.line import run_line
from domain.rules.programs import start_round
from domain.rules.settling import settle_next
from domain.rules.setup import next_setup_turn
from domain.rules.tampering import steals
from domain.table import Table


def play_on(table: Table) -> None:
    """Plays until someone must answer, or the game ends."""
    while table.state.places is None:
        state = table.state
        if state.waiting:
            if state.round or state.options.setup != "quick":
                return
            questions.answer(table, state.waiting[0], Default())  # D4
        elif state.round == 0:
            next_setup_turn(table)
        elif state.unsettled:
            settle_next(table)
        else:
            _go_on_with_round(table)


def _go_on_with_round(table: Table) -> None:
    """R4 and G1."""
    state, standing = table.state, table.state.standing()
    if len(standing) < 2:
        end_game(table, "G1", "last_standing" if standing else "none_standing")
    elif not state.programs_laid:
        shapes = [None if p.program is None else tuple(map(len, p.program)) for p in state.players]
        table.emit(ProgramsLaid("R2", tuple(shapes)))
    elif state.line < max(len(player.program or ()) for player in standing):
        run_line(table)
    else:
        table.emit(RoundEnded("R4", state.round))
        if state.round == state.options.rounds:
            end_game(table, "G1", "last_round")
        else:
            start_round(table, state.round + 1)


def resign(table: Table, seat: int) -> None:
    """G4."""
    table.emit(PlayerResigned("G4", seat))
    state = table.state
    if len(state.standing()) < 2:
        end_game(table, "G4", "resignation")
    elif state.waiting and state.ask == "thief" and not steals(state, state.waiting[0]):
        # A Golem that leaves only makes room, so no other question can lose its last answer.
        table.emit(QuestionLapsed("G4", state.waiting[0], "thief"))
