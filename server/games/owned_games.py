"""Loads the games with a clock or a bot that fall to this process, so that the listeners take them up."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import structlog

from domain.limits import ABANDONED_MS
from replays.record import Record
from server.games.game_list import newest_games
from server.games.live_game import LiveGame
from server.games.service import DRIVEN_GAMES, Games
from server.runtime.background import Background, now_ms
from server.store.base import Unavailable
from server.store.cluster import Cluster

log = structlog.get_logger()

RETRY_SECONDS = 1
REVIEW_SECONDS = 3600
GAMES_AT_ONCE = 50


class OwnedGames:
    def __init__(self, games: Games, cluster: Cluster, background: Background) -> None:
        self._games = games
        self._cluster = cluster
        self._background = background
        # A process hears of others' moves only in the games that it holds.
        self._held: set[LiveGame] = set()
        self._review_due = asyncio.Event()
        self._review_due.set()
        cluster.on_change.append(self._review_due.set)
        games.listeners.append(self._changed)
        games.store.watchers.append(self._changed_elsewhere)

    async def run(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._review_due.wait(), REVIEW_SECONDS)
            self._review_due.clear()
            try:
                await self._review()
            except Unavailable:
                await asyncio.sleep(RETRY_SECONDS)
                self._review_due.set()

    async def _review(self) -> None:
        self._held = set()
        store, before = self._games.store, None
        while page := await newest_games(
            store, GAMES_AT_ONCE, with_private=True, only_driven=True, before=before
        ):
            active = [listing for listing in page if listing.updated_at > now_ms() - ABANDONED_MS]
            await asyncio.gather(*(self._take_up(listing.id) for listing in active))
            before = page[-1].created_at, page[-1].id

    async def _take_up(self, game_id: str) -> None:
        try:
            if self._cluster.owns(game_id) and (game := await self._games.if_sound(game_id)):
                self._changed(game, ())
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)
            self._review_due.set()
        except Exception:
            log.exception("a game cannot be loaded", game=game_id)

    def _changed(self, game: LiveGame, records: Sequence[Record]) -> None:
        if game.state.over:
            self._held.discard(game)
        elif self._games.store.shared and game.is_driven and self._cluster.owns(game.id):
            self._held.add(game)

    def _changed_elsewhere(self, changed: str | None) -> None:
        if changed is None:
            self._review_due.set()
        elif changed.startswith(DRIVEN_GAMES):
            self._background.start(self._take_up(changed.removeprefix(DRIVEN_GAMES)))
