"""Rounds that a player did not play: a latecomer's half point, and who came to a table that they left."""

from collections.abc import Iterable, Iterator

from msgspec import UNSET

from domain.refusal import Refusal
from domain.tournament import commands as do
from domain.tournament import events as ev
from domain.tournament.evolve import fold
from domain.tournament.guards import known_player, known_round
from domain.tournament.results import ranked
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


def came(state: Tournament, table: Table, player: int) -> bool:
    """By the result, by what was said when they left, or by the game's log. Cardboard keeps no log."""
    if table.was_absent(player):
        return False
    if table.result and (not _is_walkover(table) or table.result.source in ("organiser", "ruling")):
        return True
    if player in table.seen:
        return True
    if table.cardboard:
        return False
    game = state.games[table.games[-1]] if table.games else None
    return not (game and game.report and game.report.unseen == game.players.index(player) + 1)


def unseen_winner(state: Tournament, table: Table) -> int | None:
    """Whoever won here because the others were absent, and is not known to have come either."""
    if not _is_walkover(table):
        return None
    (winner,) = (player for player in table.players if not table.was_absent(player))
    return None if came(state, table, winner) else winner


def _is_walkover(table: Table) -> bool:
    return table.result is not None and 0 < len(table.result.outcome.absent) == len(table.players) - 1


def on_leaving(state: Tournament, command: do.Withdraw | do.Disqualify) -> list[ev.Event]:
    """What follows at the leaver's tables. `state` has them withdrawn or disqualified already."""
    seen = list(_seen(state, command))
    return [*seen, *_cardboard_losses(fold(state, seen, 0), command.player)]


def _seen(state: Tournament, command: do.Withdraw | do.Disqualify) -> Iterator[ev.Event]:
    player = command.player
    # Whoever is to finish a cardboard game first is sitting at it.
    stays = isinstance(command, do.Withdraw) and command.after_game
    for round, table in state.tables_of(player):
        said = stays and table.cardboard if command.came is UNSET else command.came
        in_doubt = not table.result or (round is state.rounds[-1] and unseen_winner(state, table) == player)
        if said and in_doubt and player not in table.seen:
            yield ev.PlayerSeen(round.number, table.number, player)


def _cardboard_losses(state: Tournament, leaver: int) -> Iterator[ev.Event]:
    """As on the phones, whoever leaves at once resigns, and the game ends when one player remains."""
    for round, table in state.tables_of(leaver):
        gone = {each for each in table.players if state.player(each).gone}
        if table.cardboard and not table.result and leaver in gone and len(table.players) - len(gone) < 2:
            # Whoever stayed longer is ahead.
            places = tuple(2 if each == leaver else 3 if each in gone else 1 for each in table.players)
            seats = enumerate(table.players, 1)
            absent = tuple(seat for seat, each in seats if each in gone and not came(state, table, each))
            yield ev.ResultRecorded(round.number, table.number, ranked(places, absent), "pairing")


def forfeit_unseen_winners(state: Tournament, events: list[ev.Event]) -> list[ev.Event]:
    """A win that fell to someone before they came is lost if they leave during that round."""
    players = list(_concerned(state, events))
    if not players or not state.rounds:
        return []
    state = fold(state, events, 0)
    round = state.rounds[-1]
    added: list[ev.Event] = []
    for player in dict.fromkeys(players):
        table, left = round.table_of(player), state.player(player).status != "active"
        if left and table and table.result and unseen_winner(state, table) == player:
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
