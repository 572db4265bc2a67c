"""Whether there is a next round, and what is due by the clock."""

from domain.refusal import Refusal
from domain.tournament.commands import Close, StartRound
from domain.tournament.state import Tournament
from domain.value import Value


class Due(Value, frozen=True):
    at: int
    command: StartRound | Close


def planned_rounds(state: Tournament) -> int:
    return state.format.planned_rounds(state)


def last_round(state: Tournament) -> int:
    planned = planned_rounds(state)
    return min(planned, state.finish_after or planned)


def require_bracket_settled(state: Tournament) -> None:
    if question := next(state.format.questions(state), None):
        where = f"round {question.round}, table {question.table}"
        raise Refusal("bracket_question", f"The winner of {where} has changed. Say first what follows.")


def require_next_round(state: Tournament) -> None:
    """The next round can be paired now."""
    state.regulations.require_next_round(state)


def require_settled(state: Tournament) -> None:
    """Play can end now."""
    state.regulations.require_settled(state)


def flagged_games(state: Tournament) -> list[str]:
    flagged = (game for game in state.games.values() if game.report and game.report.open_flags)
    return [game.id for game in flagged if state.table_for(game)]


def next_due(state: Tournament) -> Due | None:
    """What the server will do by itself, and when, if nothing else happens."""
    due = None if state.paused else _planned(state)
    if due is None:
        return None
    try:
        (require_settled if isinstance(due.command, Close) else require_next_round)(state)
    except Refusal:
        return None
    return due


def _planned(state: Tournament) -> Due | None:
    if state.phase == "appeals" and state.appeals_until is not None:
        return Due(state.appeals_until, Close())
    start = StartRound(len(state.rounds) + 1, accept_repeats=True)
    if state.scheduled is not None and start.round <= last_round(state):
        return Due(state.scheduled, start)
    if state.phase != "playing" or state.held or state.settings.round_start == "by_hand":
        return None
    if not state.between_rounds:
        return None
    at = state.rounds[-1].last_result_time + 1000 * state.settings.break_seconds
    if start.round <= last_round(state):
        return Due(at, start)
    return None if state.awaits_play_off or _awaits_a_champion(state) else Due(at, Close())


def _awaits_a_champion(state: Tournament) -> bool:
    """Only the organiser may close an event that nobody has won."""
    return (
        state.format.has_bracket
        and state.between_rounds
        and state.regulations.ranking(state).lacks_champion()
    )
