"""Rounds that a player did not play: a latecomer's half point, and a table to which nobody came."""

from collections.abc import Iterable, Iterator

from domain.refusal import Refusal
from domain.tournament import commands as do
from domain.tournament import events as ev
from domain.tournament.evolve import fold
from domain.tournament.guards import known_player, known_round
from domain.tournament.rounds import walkover
from domain.tournament.state import Table, Tournament


def give_half_point(state: Tournament, command: do.GiveHalfPoint) -> list[ev.Event]:
    player, round = known_player(state, command.player), known_round(state, command.round)
    if not state.format.open_field:
        raise Refusal("no_half_points", "Only a Swiss gives half a point for a missed round.")
    if command.given and round.table_of(player.number):
        raise Refusal("round_not_missed", f"Player {player.number} had a table in round {round.number}.")
    if command.given == (player.number in round.half_points):
        return []
    return [ev.HalfPointSet(round.number, player.number, command.given)]


def forfeit_unseen_winners(state: Tournament, events: list[ev.Event]) -> list[ev.Event]:
    """A win that fell to someone before they came is lost if they leave during that round."""
    players = list(_concerned(state, events))
    if not players or not state.rounds:
        return []
    state = fold(state, events, 0)
    round = state.rounds[-1]
    added: list[ev.Event] = []
    for player in dict.fromkeys(players):
        table = round.table_of(player)
        if table and table.result and _has_left_unseen(state, table, player):
            seats = tuple(range(1, len(table.players) + 1))
            outcome = walkover(len(seats), seats)
            added.append(ev.ResultRecorded(round.number, table.number, outcome, table.result.source))
    return added


def _concerned(state: Tournament, events: Iterable[ev.Event]) -> Iterator[int]:
    for event in events:
        if isinstance(event, ev.PlayerWithdrawn | ev.PlayerDisqualified):
            yield event.player
        elif isinstance(event, ev.GameReported) and event.report.unseen:
            yield state.games[event.game].players[event.report.unseen - 1]


def _has_left_unseen(state: Tournament, table: Table, player: int) -> bool:
    if table.result is None or table.was_absent(player) or state.player(player).status == "active":
        return False
    if table.cardboard:
        # Nobody typed this result: it followed from the others' leaving, so no game is known of.
        return table.result.source == "pairing" and all(state.player(each).gone for each in table.players)
    if not table.games or table.result.source != "game":
        return False
    game = state.games[table.games[-1]]
    return game.report is not None and game.report.unseen == game.players.index(player) + 1
