"""Folds events into a tournament's state. No rule lives here."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from domain.tournament import events as ev
from domain.tournament.state import Appeal, Game, Message, Player, Result, Round, Table, Tournament

Item = TypeVar("Item")
PlayerEvent = (
    ev.PlayerRegrouped | ev.PlayerCheckedIn | ev.PlayerWithdrawn | ev.PlayerReturned | ev.PlayerDisqualified
)


def begin(event: ev.TournamentCreated) -> Tournament:
    return Tournament(id=event.tournament, seed=event.seed, settings=event.settings, games={})


def evolve(state: Tournament, event: ev.Event, time: int) -> Tournament:
    return fold(state, [event], time)


def fold(state: Tournament, events: Iterable[ev.Event], time: int) -> Tournament:
    return fold_timed(state, ((event, time) for event in events))


def fold_timed(state: Tournament, events: Iterable[tuple[ev.Event, int]]) -> Tournament:
    # A large event has tens of thousands of games, so they are copied once and not for each event.
    games = dict(state.games)
    for event, time in events:
        if isinstance(event, ev.GameOpened):
            games[event.game] = Game(event.game, event.round, event.table, event.players, state.settings)
        elif isinstance(event, ev.GameReported):
            games[event.game] = replace(games[event.game], report=event.report)
        state = _after(state, event, time)
    return replace(state, games=games)


def _after(state: Tournament, event: ev.Event, time: int) -> Tournament:
    match event:
        case ev.TournamentCommand() | ev.GameReported():
            return state
        case ev.TableEvent():
            return _at_table(state, event, time)
        case ev.PlayersEntered():
            return replace(state, players=state.players + _entered(event))
        case ev.RoundStarted():
            rounds = (*state.rounds, _started(event, time))
            return replace(state, phase="playing", rounds=rounds, draft=(), scheduled=None, held=False)
        case ev.RoundTakenBack():
            return _taken_back(state)
        case _ if isinstance(event, PlayerEvent):
            player = replace(state.player(event.player), **_player_changes(event))
            return replace(state, players=_put(state.players, event.player, player))
    return replace(state, **_changes(state, event, time))


def _put(items: tuple[Item, ...], number: int, item: Item) -> tuple[Item, ...]:
    return (*items[: number - 1], item, *items[number:])


def _entered(event: ev.PlayersEntered) -> tuple[Player, ...]:
    return tuple(
        Player(
            number,
            entry.nickname,
            entry.club,
            entry.group,
            entry.bot,
            "active" if event.checked_in or entry.bot else "expected",
        )
        for number, entry in enumerate(event.entries, event.first_number)
    )


def _player_changes(event: PlayerEvent) -> dict[str, Any]:
    match event:
        case ev.PlayerRegrouped(club=club, group=group):
            return {"club": club, "group": group}
        case ev.PlayerCheckedIn():
            return {"status": "active"}
        case ev.PlayerWithdrawn(reason=reason):
            return {
                "status": "withdrawn",
                "gone": reason == "left",
                "withdrawn_for_forfeits": reason == "forfeits",
            }
        case ev.PlayerReturned(pardoned_round=round):
            return {
                "status": "active",
                "gone": False,
                "withdrawn_for_forfeits": False,
                "pardoned_round": round,
            }
        case ev.PlayerDisqualified():
            return {"status": "disqualified", "gone": True, "withdrawn_for_forfeits": False}


def _seating(tables: Iterable[Table]) -> dict[int, int]:
    return {player: table.number for table in tables for player in table.players}


def _started(event: ev.RoundStarted, time: int) -> Round:
    tables = tuple(Table(number, players) for number, players in enumerate(event.tables, 1))
    return Round(event.round, time, tables, _seating(tables))


def _taken_back(state: Tournament) -> Tournament:
    rounds = state.rounds[:-1]
    players = tuple(
        replace(each, pardoned_round=min(each.pardoned_round, len(rounds))) for each in state.players
    )
    phase = "playing" if rounds else "registration"
    return replace(state, phase=phase, players=players, rounds=rounds, draft=(), scheduled=None)


def _at_table(state: Tournament, event: ev.TableEvent, time: int) -> Tournament:
    round = state.rounds[event.round - 1]
    tables = _put(round.tables, event.table, _table_after(round.tables[event.table - 1], event, time))
    seating = _seating(tables) if isinstance(event, ev.TableReseated) else round.seating
    rounds = _put(state.rounds, event.round, replace(round, tables=tables, seating=seating))
    return replace(state, rounds=rounds)


def _table_after(table: Table, event: ev.TableEvent, time: int) -> Table:
    match event:
        case ev.GameOpened(game=game):
            return replace(table, games=(*table.games, game))
        case ev.ResultRecorded(outcome=outcome, source=source):
            return replace(table, result=Result(outcome, source, time))
        case ev.DeviceShared(player=player):
            return replace(table, guests=(*table.guests, player))
        case ev.TableStopped():
            return replace(table, stopped=True)
        case ev.TableOnCardboard():
            return replace(table, cardboard=True, games=())
        case ev.ScoresheetAttached(note=note):
            return replace(table, scoresheet=note)
        case ev.BracketKept(passed_over=player):
            return replace(table, passed_over=player)
        case ev.TableReseated(players=players):
            return Table(table.number, players)
    raise TypeError(f"{type(event).__name__} does not happen at a table")


def _changes(state: Tournament, event: ev.Event, time: int) -> dict[str, Any]:
    match event:
        case ev.SettingsChanged(settings=settings):
            return {"settings": settings}
        case ev.PairingSet(tables=tables):
            return {"draft": tables}
        case ev.RoundScheduled(at=at):
            return {"scheduled": at}
        case ev.LastRoundSet(round=round):
            return {"finish_after": round}
        case ev.PauseSet(paused=paused):
            return {"paused": paused}
        case ev.Held():
            return {"held": True, "scheduled": None}
        case ev.TieBroken(decider=decider):
            return {"deciders": (*state.deciders, decider)}
        case ev.Announced(note=note):
            return {"messages": (*state.messages, Message(note, time))}
        case ev.AppealLodged():
            return {"appeals": (*state.appeals, Appeal(event.appeal, event.player, event.round, event.note))}
        case ev.AppealAnswered(appeal=number, note=note):
            return {"appeals": _put(state.appeals, number, replace(state.appeals[number - 1], answer=note))}
        case ev.AppealsOpened(until=until):
            return {
                "phase": "appeals",
                "appeals_until": until,
                "paused": False,
                "held": False,
                "scheduled": None,
            }
        case ev.TournamentClosed():
            return {"phase": "closed", "paused": False, "scheduled": None}
        case ev.TournamentReopened():
            return {"phase": "playing" if state.rounds else "registration", "appeals_until": None}
    raise TypeError(f"{type(event).__name__} does not happen in a tournament under way")
