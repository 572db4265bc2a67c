"""Decides when each tournament's reconciler has work: after a change, at a set time, and at start-up."""

import asyncio
from collections.abc import Sequence
from functools import partial

import structlog

from domain.refusal import Refusal
from domain.tournament.commands import AnyCommand, Close
from domain.tournament.state import Tournament
from domain.tournament.versions import UNKNOWN_REGULATIONS
from projections.read_models.tournaments import TOURNAMENT_LIST
from replays.record import Record
from server.games.commands import GameCommands
from server.games.follow_ups import FOLLOW_UPS
from server.games.live_game import LiveGame
from server.games.service import Games
from server.runtime.background import Background, now_ms
from server.runtime.time_gaps import Gap
from server.store.base import TOURNAMENT_STREAMS, Damaged, Unavailable
from server.store.cluster import Cluster
from server.tournaments.commands import Change, TournamentCommands
from server.tournaments.live_tournament import LiveTournament
from server.tournaments.reconciler import Reconciler
from server.tournaments.timing import Timer

log = structlog.get_logger()

# Set times are read off the wall clock at each tick, because timers stand still while a laptop sleeps.
TICK_SECONDS = 0.25
RETRY_SECONDS = 1


class Scheduler:
    """Of a tournament that waits, it keeps only a timer."""

    def __init__(
        self,
        tournaments: TournamentCommands,
        games: Games,
        commands: GameCommands,
        cluster: Cluster,
        background: Background,
    ) -> None:
        self.reconciler = partial(Reconciler, tournaments, games, commands)
        self._tournaments = tournaments
        self._cache = tournaments.cache
        self._cluster = cluster
        self._background = background
        # Those with a round under way or a step unfinished stay in memory, and with them what was done.
        self._busy: dict[str, LiveTournament] = {}
        self._timers: dict[str, Timer] = {}
        # For each tournament with work waiting, the games that have news.
        self._waiting: dict[str, set[str]] = {}
        self._attending: set[str] = set()
        self._to_reread: set[str] = set()
        self._may_have_missed = True
        self._cache.listeners.append(self._tournament_changed)
        games.listeners.append(self._game_changed)
        games.provide = self._provide
        cluster.on_gap.append(self._after_a_gap)
        games.store.watchers.append(self._changed_elsewhere)
        # A process that died may have ended a game and told nobody.
        cluster.on_change.append(lambda: self._changed_elsewhere(None))

    async def run(self) -> None:
        while True:
            if self._may_have_missed:
                await self._call_all()
            for id, timer in self._timers.items():
                if timer.due and timer.due.at <= now_ms() and self._cluster.owns(id):
                    self._call(id)
            await asyncio.sleep(TICK_SECONDS)

    async def _call_all(self) -> None:
        self._may_have_missed = False
        try:
            ids = [each.id for each in await self._cache.store.select(TOURNAMENT_LIST, "WHERE driven")]
            ids += {key.partition("/")[0] for key in await FOLLOW_UPS.list(self._cache.store)}
        except Unavailable:
            self._may_have_missed = True
            return
        self._to_reread.update(ids)
        for id in ids:
            self._call(id)

    def _call(self, id: str, *games: str) -> None:
        self._waiting.setdefault(id, set()).update(games)
        if id not in self._attending:
            self._attending.add(id)
            self._background.start(self._attend(id))

    async def _attend(self, id: str) -> None:
        try:
            while id in self._waiting:
                try:
                    await self._step(id)
                except Exception as error:
                    if isinstance(error, Damaged) and error.stream == TOURNAMENT_STREAMS + id:
                        for kept in (self._waiting, self._timers, self._busy):
                            kept.pop(id, None)
                        return
                    if not isinstance(error, Unavailable):
                        log.exception("a tournament's step failed", tournament=id)
                    self._call(id)
                    await asyncio.sleep(RETRY_SECONDS)
        finally:
            self._attending.discard(id)

    async def _step(self, id: str) -> None:
        games = self._waiting.pop(id)
        try:
            live = await self._cache.get(id)
        except BaseException as error:
            if isinstance(error, Refusal) and error.code == UNKNOWN_REGULATIONS:
                log.warning("a tournament is left alone", tournament=id, cause=error.message)
                return
            self._call(id, *games)
            raise
        self._busy[id] = live
        reconciler = self.reconciler(live)
        live.reconciliation.unread |= games
        if id in self._to_reread:
            self._to_reread.remove(id)
            reconciler.doubt_everything()
        marks = await FOLLOW_UPS.list(self._cache.store, f"{id}/") if live.state.phase == "closed" else {}
        live.reconciliation.unread.update(*marks.values())
        await reconciler.settle()
        if marks:
            await FOLLOW_UPS.erase(self._cache.store, *marks)
        await self._keep_time(live, self._timers.setdefault(id, Timer()))
        if live.state.between_rounds:
            del self._busy[id]

    async def _keep_time(self, live: LiveTournament, timer: Timer) -> None:
        """Starts the round, or closes the tournament, whose time has come."""

        def next_command(state: Tournament) -> AnyCommand | None:
            now = self._cluster.now()
            timer.set(state, now, self._cluster.serving_since)
            return timer.correction(state) or (
                timer.due.command if timer.due and timer.due.at <= now else None
            )

        def plan(state: Tournament) -> Change | None:
            return Change(command) if (command := next_command(state)) else None

        if (command := next_command(live.state)) and self._cluster.owns(live.id):
            if isinstance(command, Close):
                await self.reconciler(live).reread_games()
            await self._tournaments.append(live, plan, "server")
        if timer.is_idle:
            del self._timers[live.id]

    async def _provide(self, game: str) -> bool:
        """A table's game may be asked for before it exists. If it cannot be made, that is an outage."""
        try:
            live = await self._cache.get(game.rpartition("-")[0])
        except Refusal:
            return False
        if game not in live.state.games or live.state.games[game].report:
            return False
        await self.reconciler(live).provide(game)
        return True

    def _after_a_gap(self, gap: Gap) -> None:
        for id, timer in self._timers.items():
            timer.after_a_gap(gap)
            self._call(id)

    def _tournament_changed(self, live: LiveTournament, records: Sequence[Record]) -> None:
        if records or not live.state.between_rounds:
            self._call(live.id)

    def _game_changed(self, game: LiveGame, records: Sequence[Record]) -> None:
        if records and game.state.over and game.created.tournament:
            self._call(game.created.tournament.id, game.id)

    def _changed_elsewhere(self, changed: str | None) -> None:
        if changed is None:
            self._may_have_missed = True
        elif changed.startswith(TOURNAMENT_STREAMS):
            self._call(changed.removeprefix(TOURNAMENT_STREAMS))
