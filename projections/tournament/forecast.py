"""When the tournament will probably be over."""

from statistics import median

from domain.tournament.pairing.knockout import round_count
from domain.tournament.schedule import last_round
from domain.tournament.state import Round, Table, Tournament

# A first guess, in seconds, used until a round of this tournament has been timed.
SEATING = 60
SET_UP_BY_PLAYERS = 240
LONGEST_PROGRAMMING = 180
WATCHING_A_ROUND = 25
SHORTEST_REMAINDER = 60


def guessed_round_seconds(state: Tournament) -> int:
    settings = state.settings
    if (players := state.entrants()) and all(player.bot for player in players):
        return settings.options.rounds * WATCHING_A_ROUND // 2
    # A round lasts as long as its slowest table, which uses most of the clock.
    programming = min(settings.program_seconds * 3 // 4, LONGEST_PROGRAMMING)
    set_up = SET_UP_BY_PLAYERS if settings.options.setup == "players" else 0
    return SEATING + set_up + settings.options.rounds * (programming + WATCHING_A_ROUND)


def round_length(state: Tournament) -> int:
    """In milliseconds."""
    timed = [length for round in state.rounds if (length := _duration(round))]
    return int(median(timed)) if timed else 1000 * guessed_round_seconds(state)


def estimated_finish(state: Tournament, now: int) -> int | None:
    return finish_after_rounds_of(round_length(state), state, now)


def finish_after_rounds_of(length: int, state: Tournament, now: int) -> int | None:
    if state.phase not in ("registration", "playing"):
        return None
    free_at = now
    if not state.between_rounds:
        free_at = max(now + 1000 * SHORTEST_REMAINDER, state.rounds[-1].started + length)
    rounds_left = last_round(state) - len(state.rounds)
    if state.awaits_play_off and state.settings.play_off:
        rounds_left += round_count(min(state.settings.play_off.top, len(state.entrants())))
    if rounds_left <= 0:
        return free_at
    return max(free_at, state.scheduled or 0) + rounds_left * (length + 1000 * state.settings.break_seconds)


def _duration(round: Round) -> int | None:
    """None for a round that says nothing of how long games take."""
    if not round.finished or any(table.stopped for table in round.tables):
        return None
    ends = [table.result.time for table in round.tables if table.result and _was_played_out(table)]
    return max(ends) - round.started if ends else None


def _was_played_out(table: Table) -> bool:
    """A forfeit comes early, and a correction may come much later."""
    result = table.result
    return result is not None and not result.outcome.absent and (result.source == "game" or table.cardboard)
