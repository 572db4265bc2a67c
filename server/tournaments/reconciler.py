"""Keeps one tournament and its games in agreement.

Every step compares the two logs and writes only what is missing. So it can be repeated after a crash,
or by several processes at once, and `(stream, seq)` settles their races. A damaged game is passed over,
and its table waits for the organiser to type a result.
"""

import asyncio
from contextlib import suppress
from itertools import islice

from domain.annotations import Official, Paused, ResultEntered
from domain.commands import Command, Resign, Stop
from domain.refusal import Refusal
from domain.tournament.commands import ReportGame
from domain.tournament.games import Orders, link_for, note_for, orders_for, scenario_of
from domain.tournament.state import Game, Tournament
from projections.official_result import lacks
from replays.archive.reports import report_of
from replays.game_records import event_of
from replays.record import Record
from server.games.commands import GameCommands
from server.games.live_game import LiveGame
from server.games.service import Games
from server.identity.players import person_id
from server.store.base import GAME_STREAMS, Conflict, Damaged
from server.store.damage import sound_records
from server.tournaments.commands import Change, TournamentCommands
from server.tournaments.live_tournament import LiveTournament

TOURNAMENT = Official("tournament", "Organiser")
# Enough to share commits, and few enough that running games get their turn in between.
GAMES_AT_ONCE = 8


class Reconciler:
    def __init__(
        self, tournaments: TournamentCommands, games: Games, commands: GameCommands, live: LiveTournament
    ) -> None:
        self._tournaments = tournaments
        self._games = games
        self._commands = commands
        self._live = live
        self._so_far = live.reconciliation

    async def settle(self) -> None:
        """Returns when the games have had their orders, and the tournament their results."""
        while True:
            await self.steer()
            await self._collect()
            unfinished = self._so_far.unread or self._so_far.unnoted
            if self._so_far.steered_to == self._live.orders_seq and not unfinished:
                return

    async def hear(self, game: LiveGame) -> None:
        """Returns when the tournament knows all that this finished game's log says."""
        if self._is_unheard(game):
            self._so_far.unread.add(game.id)
            await self.settle()

    def _is_unheard(self, game: LiveGame) -> bool:
        report = self._live.state.games[game.id].report
        return game.state.over and (report is None or report.seq < game.head.seq)

    async def steer(self) -> None:
        """Creates the games that are missing, and stops, pauses or resumes those that should be."""
        while self._so_far.orders_doubted or self._so_far.steered_to != self._live.orders_seq:
            async with self._so_far.steering:
                if self._so_far.orders_doubted:
                    self._so_far.orders_doubted, self._so_far.steered_to = False, 0
                    self._so_far.carried_out, self._so_far.to_order = {}, None
                if self._so_far.steered_to != (seq := self._live.orders_seq):
                    ids, self._so_far.to_order = self._so_far.to_order, set()
                    try:
                        await self._give_orders(self._live.state, ids)
                    except BaseException:
                        self._so_far.to_order = None
                        raise
                    self._so_far.steered_to = seq

    async def provide(self, id: str) -> None:
        """Creates one game before its turn. Its orders come in their turn."""
        await self._game(self._live.state, self._live.state.games[id])

    def doubt_everything(self) -> None:
        """Another process may have died half-way through its orders or its reports."""
        self._so_far.doubtful = self._live.state.phase != "closed"
        self._so_far.orders_doubted = True

    async def reread_games(self) -> None:
        self._so_far.doubtful = True
        await self.settle()

    async def _give_orders(self, state: Tournament, ids: set[str] | None) -> None:
        games = state.games.values() if ids is None else [state.games[id] for id in ids]
        wanted = {game.id: orders_for(state, game) for game in games if not game.report}
        if any(id not in self._so_far.carried_out for id in wanted):
            # A game's grace period starts with the game, so its players are called first.
            await self._live.phones.told()
        news = ((id, orders) for id, orders in wanted.items() if self._so_far.carried_out.get(id) != orders)
        while batch := list(islice(news, GAMES_AT_ONCE)):
            steps = (self._carry_out(state, state.games[id], orders) for id, orders in batch)
            outcomes = await asyncio.gather(*steps, return_exceptions=True)
            if failure := next((each for each in outcomes if each and not isinstance(each, Damaged)), None):
                raise failure
            self._so_far.carried_out.update(batch)
            if self._so_far.to_order is None:
                # New orders for every game, such as a pause, must not wait for the rest of a large round.
                return
        if ids is None:
            self._so_far.carried_out.clear()
        self._so_far.carried_out.update(wanted)

    async def _carry_out(self, state: Tournament, wanted: Game, orders: Orders) -> None:
        self._so_far.carried_out.pop(wanted.id, None)
        game, commands = await self._game(state, wanted), self._commands
        if game.id in self._so_far.unnoted:
            await self._note_result(game)
        # The game can end, or a seat go out, at any moment; an order that comes too late is simply spent.
        with suppress(Refusal):
            if orders.pause:
                await commands.pause(game, TOURNAMENT)
            elif not orders.stop and await self._paused_for_all(game):
                await commands.resume(game, TOURNAMENT)
        if orders.on_one_device:
            await commands.share_device(game, orders.on_one_device)
        for seat in orders.resign:
            await self._give(game, seat, Resign())
        if orders.stop:
            await self._give(game, None, Stop())
        if game.state.over:
            self._so_far.unread.add(game.id)

    async def _give(self, game: LiveGame, seat: int | None, command: Command) -> None:
        with suppress(Refusal):
            await self._commands.give(game, seat, command, "arbiter")

    async def _game(self, state: Tournament, game: Game) -> LiveGame:
        if self._games.cache.if_held(game.id):
            return await self._games.cache.get(game.id)
        return await self._so_far.creating.run(game.id, lambda: self._load_or_create(state, game))

    async def _load_or_create(self, state: Tournament, game: Game) -> LiveGame:
        with suppress(Refusal):
            return await self._games.cache.get(game.id)
        players = [state.player(number) for number in game.players]
        persons = [None if player.bot else person_id(state.id, player.number) for player in players]
        scenario, link = scenario_of(state, game), link_for(state, game)
        with suppress(Conflict):
            return await self._games.create(scenario, persons, game.id, link, ruleset=state.ruleset)
        return await self._games.cache.get(game.id)

    async def _paused_for_all(self, game: LiveGame) -> bool:
        """An arbiter's own pause at one table outlasts the pause for all."""
        if not game.state.paused:
            return False
        events = map(event_of, reversed(await self._games.records(game)))
        return next(event.by for event in events if isinstance(event, Paused)) == TOURNAMENT

    async def _collect(self) -> None:
        async with self._so_far.collecting:
            if self._so_far.doubtful:
                await self._find_unread()
            while self._so_far.unread:
                game = self._so_far.unread.pop()
                try:
                    with suppress(Damaged):
                        await self._report(game)
                except BaseException:
                    self._so_far.unread.add(game)
                    raise
            for id in list(self._so_far.unnoted):
                try:
                    await self._note_result(await self._game(self._live.state, self._live.state.games[id]))
                except Damaged:
                    self._so_far.unnoted.discard(id)

    async def _note_result(self, game: LiveGame) -> None:
        def missing() -> ResultEntered | None:
            note = note_for(self._live.state, self._live.state.games[game.id])
            if note is None or not lacks(game.state, note):
                return None
            if self._is_unheard(game):
                # The log may hold a ruling that replaces the table's result, so that is heard first.
                self._so_far.unnoted.add(game.id)
                return None
            return note

        self._so_far.unnoted.discard(game.id)
        try:
            await self._commands.enter_result(game, missing)
        except BaseException:
            self._so_far.unnoted.add(game.id)
            raise
        if self._is_unheard(game):
            self._so_far.unread.add(game.id)

    async def _find_unread(self) -> None:
        """Finds what was written to a game while nobody who could tell the tournament was listening."""
        self._so_far.doubtful = False
        try:
            for game in self._live.state.games.values():
                with suppress(Damaged):
                    if not game.report or await self._records(game.id, game.report.seq):
                        self._so_far.unread.add(game.id)
        except BaseException:
            self._so_far.doubtful = True
            raise

    async def _records(self, game: str, after: int = 0) -> list[Record]:
        return await sound_records(self._games.store, GAME_STREAMS + game, after)

    async def _report(self, id: str) -> None:
        records = await self._records(id)
        if records and (report := report_of(records, self._live.state.version)):
            change = Change(ReportGame(id, report))
            await self._tournaments.append(self._live, lambda _: change, "server")
