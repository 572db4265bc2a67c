"""Who takes part: entry, check-in, withdrawal, return and disqualification."""

from collections.abc import Iterable

from domain.limits import MOST_PLAYERS
from domain.refusal import Refusal
from domain.tournament import commands as do
from domain.tournament import events as ev
from domain.tournament.guards import known_player, require_play
from domain.tournament.settings import FORFEITS_TO_WITHDRAW
from domain.tournament.state import Tournament


def enter(state: Tournament, command: do.Enter) -> list[ev.Event]:
    require_play(state)
    first = len(state.players) + 1
    if len(state.players) + len(command.entries) > MOST_PLAYERS:
        raise Refusal("too_many_players", f"A tournament takes at most {MOST_PLAYERS} players.")
    _require_room(state, range(first, first + len(command.entries)))
    taken = {player.nickname.casefold() for player in state.players}
    for entry in command.entries:
        if entry.nickname.casefold() in taken:
            raise Refusal("nickname_taken", f"The nickname {entry.nickname!r} is taken.")
        taken.add(entry.nickname.casefold())
    # Whoever is entered once play has begun is standing in the room.
    checked_in = state.phase == "playing" or not state.settings.check_in
    return [ev.PlayersEntered(first, command.entries, checked_in)] if command.entries else []


def _require_room(state: Tournament, players: Iterable[int]) -> None:
    newcomers = {player for player in players if state.rounds and player not in state.rounds[0].seating}
    if newcomers and not state.format.has_room(state, newcomers):
        raise Refusal("entry_closed", "Round 1 fixed the field. Take the rounds back to add a player.")


def regroup(state: Tournament, command: do.Regroup) -> list[ev.Event]:
    player = known_player(state, command.player)
    if (player.club, player.group) == (command.club, command.group):
        return []
    if state.phase == "closed" and state.settings.is_prize:
        raise Refusal("standings_final", "The standings by club and by group are final too.")
    return [ev.PlayerRegrouped(player.number, command.club, command.group)]


def check_in(state: Tournament, command: do.CheckIn) -> list[ev.Event]:
    require_play(state)
    players = [
        each for each in dict.fromkeys(command.players) if known_player(state, each).status == "expected"
    ]
    _require_room(state, players)
    return [ev.PlayerCheckedIn(player) for player in players]


def withdraw(state: Tournament, command: do.Withdraw) -> list[ev.Event]:
    require_play(state)
    player = known_player(state, command.player)
    if player.gone or (player.status == "withdrawn" and command.after_game):
        return []
    return [ev.PlayerWithdrawn(player.number, "after_game" if command.after_game else "left")]


def bring_back(state: Tournament, command: do.Return) -> list[ev.Event]:
    player = known_player(state, command.player)
    if player.status == "active":
        return []
    _require_room(state, [player.number])
    return [ev.PlayerReturned(player.number, pardoned_round=len(state.rounds))]


def disqualify(state: Tournament, command: do.Disqualify) -> list[ev.Event]:
    player = known_player(state, command.player)
    return [] if player.status == "disqualified" else [ev.PlayerDisqualified(player.number)]


def review_forfeits(state: Tournament, players: Iterable[int]) -> list[ev.Event]:
    """Two forfeits withdraw a player; when one of them is undone, so is the withdrawal."""
    events: list[ev.Event] = []
    for player in map(state.player, players):
        tables = (
            table for round, table in state.tables_of(player.number) if round.number > player.pardoned_round
        )
        too_many = sum(table.was_absent(player.number) for table in tables) >= FORFEITS_TO_WITHDRAW
        if too_many and player.status == "active":
            events.append(ev.PlayerWithdrawn(player.number, "forfeits"))
        elif not too_many and player.withdrawn_for_forfeits:
            events.append(ev.PlayerReturned(player.number, player.pardoned_round))
    return events
