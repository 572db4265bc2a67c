"""Whether there is a next round, and what is due by the clock."""

from domain.refusal import Refusal
from domain.tournament.commands import Close, StartRound
from domain.tournament.guards import require_no_games, require_play
from domain.tournament.pairing import knockout, round_robin
from domain.tournament.settings import MOST_IN_ROUND_ROBIN
from domain.tournament.state import Tournament
from domain.value import Value


class Due(Value, frozen=True):
    at: int
    command: StartRound | Close


def planned_rounds(state: Tournament) -> int:
    if state.settings.format == "swiss":
        return state.settings.rounds
    count = round_robin.round_count if state.settings.format == "round_robin" else knockout.round_count
    return count(len(state.rounds[0].seating if state.rounds else state.active()))


def last_round(state: Tournament) -> int:
    planned = planned_rounds(state)
    return min(planned, state.finish_after or planned)


def require_bracket_settled(state: Tournament) -> None:
    if question := next(knockout.questions(state), None):
        where = f"round {question.round}, table {question.table}"
        raise Refusal("bracket_question", f"The winner of {where} has changed. Say first what follows.")


def require_next_round(state: Tournament) -> None:
    """The next round can be paired now."""
    require_play(state)
    if len(state.rounds) >= last_round(state):
        raise Refusal("no_more_rounds", "The last round has started.")
    require_no_games(state)
    require_bracket_settled(state)
    if state.rounds and state.settings.format != "swiss":
        return
    if len(state.active()) < 2:
        raise Refusal("too_few_players", "A round needs two players who have checked in.")
    if state.settings.format == "round_robin" and len(state.active()) > MOST_IN_ROUND_ROBIN:
        raise Refusal("too_many_players", f"A round robin takes at most {MOST_IN_ROUND_ROBIN} players.")


def require_settled(state: Tournament) -> None:
    require_no_games(state)
    require_bracket_settled(state)
    if state.phase != "appeals":
        return
    if any(appeal.answer is None for appeal in state.appeals):
        raise Refusal("appeals_open", "An appeal is still waiting for its answer.")
    if flagged := flagged_games(state):
        raise Refusal("disputes_open", f"A dispute in game {flagged[0]} is still waiting for its ruling.")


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
    at = state.rounds[-1].last_result_time + 1000 * state.settings.break_seconds
    return Due(at, start if start.round <= last_round(state) else Close())
