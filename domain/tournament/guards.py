"""Refusals that many commands share."""

from domain.refusal import Refusal
from domain.tournament.state import Player, Round, Table, Tournament


def known_player(state: Tournament, number: int) -> Player:
    if not 1 <= number <= len(state.players):
        raise Refusal("no_such_player", f"There is no player {number}.")
    return state.player(number)


def known_round(state: Tournament, number: int) -> Round:
    if not 1 <= number <= len(state.rounds):
        raise Refusal("no_such_round", f"Round {number} has not started.")
    return state.rounds[number - 1]


def contested_table(state: Tournament, round: int, number: int) -> Table:
    if not 1 <= number <= len(known_round(state, round).tables):
        raise Refusal("no_such_table", f"Round {round} has no table {number}.")
    table = state.table(round, number)
    if len(table.players) < 2:
        raise Refusal("table_is_bye", "That is a bye, not a game.")
    return table


def require_play(state: Tournament) -> None:
    if state.phase not in ("registration", "playing"):
        raise Refusal("play_over", "No more rounds are played in this tournament.")


def require_no_games(state: Tournament) -> None:
    if tables := sum(1 for _ in state.open_tables()):
        raise Refusal(
            "games_running", f"Tables without a result: {tables}. Stop them or enter their results."
        )
