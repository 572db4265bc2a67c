"""Answers for the bots' seats."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import structlog
from msgspec.structs import replace

from domain.commands import Default
from domain.refusal import Refusal
from projections.clock import ANIMATION_MS
from projections.view import view_of
from replays.record import Record, record_type
from server.bots import choose
from server.games.commands import GameCommands
from server.games.live_game import LiveGame
from server.runtime.background import Background
from server.runtime.fair_queue import Priority, Ticket
from server.runtime.workers import Workers
from server.store.base import Damaged, Unavailable
from server.store.cluster import Cluster

log = structlog.get_logger()

RETRY_SECONDS = 1
STAND_BY_SECONDS = 0.5
LEAST_PAUSE_MS = 500

_ANIMATION_MS = {record_type(kind): ms for kind, ms in ANIMATION_MS.items()}


class BotRunner:
    """With no person left in a game, bots wait `pace` times as long as its animation, to be watchable."""

    def __init__(
        self,
        cluster: Cluster,
        commands: GameCommands,
        workers: Workers,
        background: Background,
        pace: float,
    ) -> None:
        self._cluster = cluster
        self._commands = commands
        self._workers = workers
        self._background = background
        self._pace = pace
        # The games being played, each with the animation that its watchers have yet to see.
        self._unseen_ms: dict[LiveGame, int] = {}

    def changed(self, game: LiveGame, records: Sequence[Record]) -> None:
        if _waiting_bot(game) is None:
            return
        if game not in self._unseen_ms:
            self._background.start(self._play(game))
        self._unseen_ms[game] = sum(_ANIMATION_MS.get(record.type, 0) for record in records)

    async def _play(self, game: LiveGame) -> None:
        try:
            while _waiting_bot(game):
                await self._wait_for_turn(game)
                try:
                    await self._answer(game)
                except Unavailable:
                    await asyncio.sleep(RETRY_SECONDS)
        except Damaged:
            return
        finally:
            del self._unseen_ms[game]

    async def _wait_for_turn(self, game: LiveGame) -> None:
        if not any(game.persons[player.seat - 1] for player in game.state.standing()):
            await asyncio.sleep(self._pace * max(LEAST_PAUSE_MS, self._unseen_ms[game]) / 1000)
        head, waited = game.head, 0.0
        while _waiting_bot(game) and not self._cluster.should_act(game.id, waited):
            await asyncio.sleep(STAND_BY_SECONDS)
            head, waited = game.head, waited + STAND_BY_SECONDS if game.head == head else 0

    async def _answer(self, game: LiveGame) -> None:
        if (waiting := _waiting_bot(game)) is None:
            return
        seat, bot = waiting
        view = view_of(game.state, seat)
        # Seeded by anything public, a bot's hidden program could be worked out from the source.
        seed = game.chance.seed
        try:
            command = await self._workers.in_process(
                _ticket(game), partial(choose, live=True), bot, view, seat, seed
            )
        except Exception:
            log.exception("a bot failed, and plays at random", game=game.id)
            command = choose("random", view, seat, seed)
        # An answer is refused when the game has moved on. If it was wrong instead, the default stands in.
        for answer in (command, Default()):
            with suppress(Refusal):
                await self._commands.give(game, seat, replace(answer, turn=view.turn), "bot")
                return
            if game.head.seq != view.seq:
                return


def _ticket(game: LiveGame) -> Ticket:
    """Each tournament takes turns with all casual games together, and bots that nobody plays come last."""
    if game.created.tournament:
        return Ticket(Priority.LIVE, game.created.tournament.id)
    return Ticket(Priority.LIVE if any(game.persons) else Priority.PUBLIC, "casual games")


def _waiting_bot(game: LiveGame) -> tuple[int, str] | None:
    for seat in () if game.state.paused else game.state.waiting:
        if bot := game.created.scenario.players[seat - 1].bot:
            return seat, bot
    return None
