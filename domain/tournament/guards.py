"""Refusals that many commands share."""

from domain.refusal import Refusal
from domain.tournament.state import Player, Round, Table, Tournament

MOST_TABLES_NAMED = 5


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
    if tables := [f"round {round.number}, table {table.number}" for round, table in state.open_tables()]:
        more = f"; and {len(tables) - MOST_TABLES_NAMED} more" if len(tables) > MOST_TABLES_NAMED else ""
        named = "; ".join(tables[:MOST_TABLES_NAMED]) + more
        raise Refusal("games_running", f"No result yet: {named}. Stop the games or enter their results.")
