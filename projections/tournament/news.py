"""Whose phone an event is news for."""

from collections.abc import Iterable

from domain.tournament import events as ev
from domain.tournament.evolve import PlayerEvent
from domain.tournament.state import Tournament

_FOR_NOBODY = ev.TournamentCommand | ev.GameReported | ev.RulingHeld | ev.PlayersEntered | ev.PairingSet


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
        elif isinstance(event, ev.TableEvent) and (seated := _seated(state, event)):
            players.update(seated)
        else:
            return None
    return players


def _seated(state: Tournament, event: ev.TableEvent) -> tuple[int, ...]:
    """Nobody, if the table has been seated again or taken back since."""
    tables = state.rounds[event.round - 1].tables if event.round <= len(state.rounds) else ()
    if isinstance(event, ev.TableReseated) or event.table > len(tables):
        return ()
    return tables[event.table - 1].players
