"""Folds events into a tournament's state. No rule lives here."""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from typing import TypeVar

from msgspec import UNSET
from msgspec.structs import replace

from domain.box import FIRST_RULESET
from domain.tournament import events as ev
from domain.tournament.state import (
    Appeal,
    Decider,
    Game,
    Message,
    Player,
    PlayOff,
    Result,
    Round,
    Table,
    Tournament,
)
from domain.tournament.versions import FIRST_VERSION

Item = TypeVar("Item")
PlayerEvent = (
    ev.PlayerRegrouped | ev.PlayerCheckedIn | ev.PlayerWithdrawn | ev.PlayerReturned | ev.PlayerDisqualified
)


def begin(event: ev.TournamentCreated) -> Tournament:
    return Tournament(
        id=event.tournament,
        seed=event.seed,
        settings=event.settings,
        games={},
        version=event.regulations or FIRST_VERSION,
        ruleset=event.ruleset or FIRST_RULESET,
        section=event.section or None,
    )


def evolve(state: Tournament, event: ev.Event, time: int) -> Tournament:
    return fold(state, [event], time)


def fold(state: Tournament, events: Iterable[ev.Event], time: int) -> Tournament:
    return fold_timed(state, ((event, time) for event in events))


def fold_timed(state: Tournament, events: Iterable[tuple[ev.Event, int]]) -> Tournament:
    # A large event has tens of thousands of games and tables, so they are copied once and not for each event.
    games: dict[str, Game] = {}
    tables: dict[tuple[int, int], Table] = {}
    # The game that the event before reported.
    reported: str | None = None
    for event, time in events:
        if isinstance(event, ev.GameOpened):
            games[event.game] = Game(event.game, event.round, event.table, event.players, state.settings)
        elif isinstance(event, ev.GameReported):
            games[event.game] = replace(games.get(event.game) or state.games[event.game], report=event.report)
        if isinstance(event, ev.TableEvent) and not isinstance(event, ev.TableReseated):
            at = event.round, event.table
            table = tables.get(at) or state.table(*at)
            if isinstance(event, ev.ResultRecorded):
                tables[at] = _with_result(table, event, time, reported, ChainMap(games, state.games))
            else:
                tables[at] = _table_after(table, event)
        elif not isinstance(event, ev.TournamentCommand | ev.GameReported | ev.CardReplaced):
            state, tables = _after(_with_tables(state, tables), event, time), {}
        reported = event.game if isinstance(event, ev.GameReported) else None
    return replace(_with_tables(state, tables), games=state.games | games if games else state.games)


def _after(state: Tournament, event: ev.Event, time: int) -> Tournament:
    match event:
        case ev.TableReseated():
            return _reseated(state, event)
        case ev.PlayersEntered():
            return replace(state, players=state.players + _entered(event))
        case ev.RoundStarted():
            rounds = (*state.rounds, _started(event, time))
            return replace(_with_rounds(state, rounds), held=False)
        case ev.RoundTakenBack():
            return _taken_back(state)
        case ev.PlayOffSeeded():
            play_off = PlayOff(
                len(state.rounds), event.seeds, event.passed_over, event.third_place, state.deciders
            )
            return _with_rounds(replace(state, play_off=play_off, finish_after=None), state.rounds)
        case ev.PlayOffCancelled():
            deciders = state.before_play_off.deciders
            return replace(_with_rounds(state, state.rounds), play_off=None, deciders=deciders)
        case ev.HalfPointSet():
            return _with_half_point(state, event)
        case _ if isinstance(event, PlayerEvent):
            player = _player_after(state.player(event.player), event)
            return replace(state, players=_put(state.players, event.player, player))
    return _conducted(state, event, time)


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


def _player_after(player: Player, event: PlayerEvent) -> Player:
    match event:
        case ev.PlayerRegrouped(club=club, group=group):
            return replace(player, club=club, group=group)
        case ev.PlayerCheckedIn():
            return replace(player, status="active")
        case ev.PlayerWithdrawn(reason=reason):
            gone, for_forfeits = reason == "left", reason == "forfeits"
            return replace(player, status="withdrawn", gone=gone, withdrawn_for_forfeits=for_forfeits)
        case ev.PlayerReturned(pardoned_round=round):
            return replace(
                player, status="active", gone=False, withdrawn_for_forfeits=False, pardoned_round=round
            )
        case ev.PlayerDisqualified():
            return replace(player, status="disqualified", gone=True, withdrawn_for_forfeits=False)


def _seating(tables: Iterable[Table]) -> dict[int, int]:
    return {player: table.number for table in tables for player in table.players}


def _started(event: ev.RoundStarted, time: int) -> Round:
    tables = tuple(Table(number, players) for number, players in enumerate(event.tables, 1))
    return Round(event.round, time, tables, _seating(tables), awaited=len(tables))


def _with_rounds(state: Tournament, rounds: tuple[Round, ...]) -> Tournament:
    """A draft, a set time and a lot were all meant for the rounds as they stood."""
    phase = "playing" if rounds else "registration"
    return replace(
        state,
        phase=phase,
        rounds=rounds,
        draft=(),
        chosen_tables=(),
        scheduled=None,
        deciders=_lasting_deciders(state),
    )


def _lasting_deciders(state: Tournament) -> tuple[Decider, ...]:
    """A play-off's rounds change nothing among those who did not go on."""
    if state.play_off is None:
        return ()
    seeds = state.play_off.seeds
    among_the_rest = (
        Decider(each.method, tuple(player for player in each.order if player not in seeds))
        for each in state.deciders
    )
    return tuple(each for each in among_the_rest if len(each.order) > 1)


def _taken_back(state: Tournament) -> Tournament:
    rounds = state.rounds[:-1]
    if rounds:
        # Whoever was left out of the round taken back has their seat again.
        tables = tuple(replace(table, passed_over=None) for table in rounds[-1].tables)
        rounds = (*rounds[:-1], replace(rounds[-1], tables=tables))
    players = tuple(
        replace(each, pardoned_round=min(each.pardoned_round, len(rounds))) for each in state.players
    )
    return replace(_with_rounds(state, rounds), players=players)


def _with_half_point(state: Tournament, event: ev.HalfPointSet) -> Tournament:
    round = state.rounds[event.round - 1]
    players = round.half_points | {event.player} if event.given else round.half_points - {event.player}
    return replace(state, rounds=_put(state.rounds, event.round, replace(round, half_points=players)))


def _reseated(state: Tournament, event: ev.TableReseated) -> Tournament:
    round = state.rounds[event.round - 1]
    table = Table(event.table, event.players)
    if (
        event.table <= len(round.tables)
        and (before := round.tables[event.table - 1]).players == event.players
    ):
        table = replace(table, earlier=before.results, restart=event.note or "")
    tables = _put(round.tables, event.table, table)
    seating, awaited = _seating(tables), sum(not table.result for table in tables)
    half_points = round.half_points.difference(seating)
    round = replace(round, tables=tables, seating=seating, half_points=half_points, awaited=awaited)
    return replace(state, rounds=_put(state.rounds, event.round, round))


def _with_tables(state: Tournament, changed: dict[tuple[int, int], Table]) -> Tournament:
    """`changed` is by round and table."""
    for number in {number for number, _ in changed}:
        round = state.rounds[number - 1]
        tables, awaited = list(round.tables), round.awaited
        for table in (table for (of, _), table in changed.items() if of == number):
            if awaited is not None:
                awaited += bool(tables[table.number - 1].result) - bool(table.result)
            tables[table.number - 1] = table
        round = replace(round, tables=tuple(tables), awaited=awaited)
        state = replace(state, rounds=_put(state.rounds, number, round))
    return state


def _with_result(
    table: Table, event: ev.ResultRecorded, time: int, reported: str | None, games: Mapping[str, Game]
) -> Table:
    game, running = event.game or reported, table.running_game
    report = games[game or table.games[-1]].report if table.games else None
    result = Result(event.outcome, event.source, time, event.note or "", game, report.seq if report else 0)
    cut_short = (*table.cut_short, running) if running and running != game else table.cut_short
    return replace(table, result=result, earlier=table.results, cut_short=cut_short)


def _table_after(table: Table, event: ev.TableEvent) -> Table:
    match event:
        case ev.GameOpened(game=game):
            return replace(table, games=(*table.games, game), result=None, earlier=table.results)
        case ev.DeviceShared(player=player, host=host):
            return replace(table, sharing=tuple(sorted({*table.sharing, player, host})))
        case ev.PlayerSeen(player=player):
            return replace(table, seen=(*table.seen, player))
        case ev.TableStopped():
            return replace(table, stopped=True)
        case ev.TableOnCardboard():
            return replace(table, cardboard=True, games=())
        case ev.ScoresheetAttached(note=note):
            return replace(table, scoresheet=note)
        case ev.BracketKept(passed_over=player):
            return replace(table, passed_over=player)
    raise TypeError(f"{type(event).__name__} does not happen at a table")


def _conducted(state: Tournament, event: ev.Event, time: int) -> Tournament:
    match event:
        case ev.SettingsChanged(settings=settings):
            return replace(state, settings=settings)
        case ev.SectionChanged(section=section):
            return replace(state, section=section)
        case ev.PairingSet(tables=tables, chosen=chosen):
            return replace(state, draft=tables, chosen_tables=tables if chosen is UNSET else chosen)
        case ev.RoundScheduled(at=at):
            return replace(state, scheduled=at)
        case ev.LastRoundSet(round=round):
            return replace(state, finish_after=round)
        case ev.PauseSet(paused=paused):
            return replace(state, paused=paused)
        case ev.Held():
            return replace(state, held=True, scheduled=None)
        case ev.TieBroken(decider=decider):
            return replace(state, deciders=(*state.deciders, decider))
        case ev.TieRestored(players=players):
            others = tuple(each for each in state.deciders if set(each.order) != set(players))
            return replace(state, deciders=others)
        case ev.Announced(note=note):
            return replace(state, messages=(*state.messages, Message(note, time)))
        case ev.AppealLodged():
            appeal = Appeal(event.appeal, event.player, event.round, event.note)
            return replace(state, appeals=(*state.appeals, appeal))
        case ev.AppealAnswered(appeal=number, note=note):
            answered = replace(state.appeals[number - 1], answer=note)
            return replace(state, appeals=_put(state.appeals, number, answered))
        case ev.RulingHeld(game=game):
            return replace(state, held_rulings=(*state.held_rulings, game))
        case ev.RulingReleased(game=game):
            return replace(state, held_rulings=tuple(each for each in state.held_rulings if each != game))
        case ev.StandingsRevised(note=note):
            return replace(state, revisions=(*state.revisions, Message(note, time)))
        case ev.AppealsOpened(until=until):
            return replace(
                state, phase="appeals", appeals_until=until, paused=False, held=False, scheduled=None
            )
        case ev.TournamentClosed():
            return replace(state, phase="closed", paused=False, scheduled=None)
        case ev.TournamentReopened():
            return replace(state, phase="playing" if state.rounds else "registration", appeals_until=None)
    raise TypeError(f"{type(event).__name__} does not happen in a tournament under way")
