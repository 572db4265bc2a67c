"""Every slip of the organiser can be undone."""

from msgspec import UNSET

from domain.refusal import Refusal
from domain.tournament import commands as do
from domain.tournament import events as ev
from domain.tournament import rounds
from domain.tournament.conduct import appeal_window
from domain.tournament.entries import review_forfeits
from domain.tournament.evolve import fold
from domain.tournament.guards import contested_table, known_player, require_play
from domain.tournament.regulations.first import Handlers, Regulations
from domain.tournament.state import Player, Result, Tournament


def restore_tie(state: Tournament, command: do.RestoreTie) -> list[ev.Event]:
    players = {known_player(state, number).number for number in command.players}
    settled = any(set(decider.order) == players for decider in state.deciders)
    return [ev.TieRestored(tuple(sorted(players)))] if settled else []


def restart_table(state: Tournament, command: do.RestartTable) -> list[ev.Event]:
    table = contested_table(state, command.round, command.table)
    if command.round < len(state.rounds):
        raise Refusal("not_last_round", f"Take back round {len(state.rounds)} first.")
    if not table.result and table.cardboard == state.settings.cardboard:
        return []
    if state.settings.is_prize and table.result and _was_played(table.result):
        raise Refusal(
            "table_played", "A prize event starts a table again only after a forfeit or a void game."
        )
    events: list[ev.Event] = [
        ev.TableReseated(command.round, table.number, table.players, command.note or UNSET)
    ]
    events += review_forfeits(fold(state, events, 0), table.players)
    after = fold(state, events, 0)
    if away := [player for player in table.players if after.player(player).status != "active"]:
        raise Refusal("player_away", f"Player {away[0]} is out of the tournament. Bring them back first.")
    return [*events, *rounds.begin_tables(after, command.round, [(table.number, table.players)])]


def _was_played(result: Result) -> bool:
    return result.source != "pairing" and len(result.outcome.places) - len(result.outcome.absent) > 1


def remove_entries(state: Tournament, command: do.RemoveEntries) -> list[ev.Event]:
    require_play(state)
    players = [known_player(state, number) for number in dict.fromkeys(command.players)]
    if seated := [player.number for player in players if any(state.tables_of(player.number))]:
        raise Refusal("player_seated", f"Player {seated[0]} has had a seat, and can only be withdrawn.")
    return [ev.PlayerWithdrawn(player.number, "left") for player in players if player.status != "withdrawn"]


def adjust_pairing(state: Tournament, command: do.AdjustPairing) -> list[ev.Event]:
    tables, numbers = command.tables, set(command.chosen)
    redrafted = rounds.set_pairing(state, do.SetPairing(command.round, tables))
    if numbers and max(numbers) > len(tables):
        raise Refusal("no_such_table", f"That pairing has no table {max(numbers)}.")
    # A schedule or a bracket is kept whole or not at all.
    chosen = tuple(each for n, each in enumerate(tables, 1) if n in numbers or not state.format.open_field)
    return [ev.PairingSet(tables, chosen)] if redrafted or chosen != state.chosen_tables else []


def set_pairing(state: Tournament, command: do.SetPairing) -> list[ev.Event]:
    """Setting the tables of an adjusted pairing makes all of them the organiser's choice."""
    redrafted = rounds.set_pairing(state, command)
    return [ev.PairingSet(command.tables)] if redrafted or command.tables != state.chosen_tables else []


def _released_tables(state: Tournament, events: list[ev.Event]) -> list[ev.Event]:
    """The tables that the organiser did not choose were paired from things as they stood."""
    if state.draft == state.chosen_tables:
        return []
    after = fold(state, events, 0)
    stale = (after.rounds, after.players, after.settings) != (state.rounds, state.players, state.settings)
    return [ev.PairingSet(after.chosen_tables)] if stale and after.draft else []


def _new_window(state: Tournament, events: list[ev.Event], now: int) -> list[ev.Event]:
    """A tie-break game or a lot moves places too, so it can be appealed against for a whole window."""
    if state.phase == "appeals" and any(isinstance(each, ev.TieBroken | ev.TieRestored) for each in events):
        return [appeal_window(state, now)]
    return []


HANDLERS: Handlers = {
    do.RestoreTie: restore_tie,
    do.RestartTable: restart_table,
    do.RemoveEntries: remove_entries,
    do.AdjustPairing: adjust_pairing,
    do.SetPairing: set_pairing,
}


class Slips(Regulations):
    def decide(
        self, state: Tournament, command: do.AnyCommand, now: int, pair: rounds.Pair
    ) -> list[ev.Event]:
        events = super().decide(state, command, now, pair)
        return [*events, *_released_tables(state, events), *_new_window(state, events, now)]

    def is_removed(self, state: Tournament, player: Player) -> bool:
        return player.status == "withdrawn" and not any(state.tables_of(player.number))
