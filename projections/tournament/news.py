"""Whose phone, and which games, an event is news for."""

from collections.abc import Iterable

from domain.tournament import events as ev
from domain.tournament.evolve import PlayerEvent
from domain.tournament.games import may_change_orders, note_for
from domain.tournament.state import Table, Tournament

_FOR_NOBODY = (
    ev.TournamentCommand
    | ev.CardReplaced
    | ev.GameReported
    | ev.RulingHeld
    | ev.PlayersEntered
    | ev.PairingSet
)
_FOR_NO_GAME = (
    ev.PlayerSeen | ev.PlayersEntered | ev.PairingSet | ev.Announced | ev.AppealLodged | ev.AppealAnswered
)
# The others take a table's games away from it.
_FOR_THE_TABLES_GAMES = (
    ev.GameOpened | ev.ResultRecorded | ev.DeviceShared | ev.TableStopped | ev.ScoresheetAttached
)


def concerned(state: Tournament, events: Iterable[ev.Event]) -> set[int] | None:
    """The players to tell, or None for all of them. `state` is the one after the events."""
    players: set[int] = set()
    for event in events:
        if isinstance(event, _FOR_NOBODY):
            continue
        if (
            isinstance(event, ev.ResultRecorded | ev.PlayerDisqualified | ev.PlayerReturned)
            and state.between_rounds
        ):
            # Between rounds every phone shows its place.
            return None
        if isinstance(event, PlayerEvent | ev.AppealLodged):
            players.add(event.player)
        elif isinstance(event, ev.AppealAnswered):
            players.add(state.appeals[event.appeal - 1].player)
        elif isinstance(event, ev.TableEvent) and (table := _table(state, event)) and table.players:
            players.update(table.players)
        else:
            return None
    return players


def games_concerned(state: Tournament, events: Iterable[ev.Event]) -> set[str] | None:
    """The games whose orders may have changed, or None for all. `state` is the one after the events."""
    games: set[str] = set()
    for event in filter(may_change_orders, events):
        if isinstance(event, PlayerEvent):
            games.update(game for _, table in state.tables_of(event.player) for game in table.games)
        elif isinstance(event, _FOR_THE_TABLES_GAMES) and (table := _table(state, event)):
            games.update(table.games)
        elif not isinstance(event, _FOR_NO_GAME):
            return None
    return games


def games_to_note(state: Tournament, events: Iterable[ev.Event]) -> set[str]:
    """The games whose logs may no longer agree with their tables. `state` is the one after the events."""
    games: set[str] = set()
    unseated, every_kind = False, state.regulations.keeps_one_result
    for event in events:
        if isinstance(event, ev.ResultRecorded | ev.GameOpened) and (table := _table(state, event)):
            typed = isinstance(event, ev.ResultRecorded) and event.source == "organiser"
            games.update(table.games if typed or every_kind else ())
        elif every_kind and isinstance(event, ev.GameReported | ev.RulingHeld | ev.RulingReleased):
            games.add(event.game)
        elif every_kind and isinstance(event, ev.TableReseated | ev.TableOnCardboard | ev.RoundTakenBack):
            unseated = True
    if unseated:
        games.update(id for id, game in state.games.items() if state.table_for(game) is None)
    return {id for id in games if note_for(state, state.games[id])}


def _table(state: Tournament, event: ev.TableEvent) -> Table | None:
    """None, if it has been seated again or taken back since."""
    tables = state.rounds[event.round - 1].tables if event.round <= len(state.rounds) else ()
    if isinstance(event, ev.TableReseated) or event.table > len(tables):
        return None
    return tables[event.table - 1]
