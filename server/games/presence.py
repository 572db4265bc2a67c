"""Which seats have a game open, on any process. Processes tell each other through the vault."""

import asyncio

from server.games.commands import Activity, GameCommands
from server.games.live_game import LiveGame
from server.games.subscribers import Subscribers
from server.store.base import Store, Unavailable, Write
from server.store.cluster import Cluster
from server.store.vault import VaultKind

PUBLISH_SECONDS = 0.5

# By "{game}/{process}".
_SEATS = VaultKind("presence", set[int])


class Presence:
    def __init__(
        self, store: Store, cluster: Cluster, subscribers: Subscribers, commands: GameCommands
    ) -> None:
        self._store = store
        self._cluster = cluster
        self._subscribers = subscribers
        self._published: set[LiveGame] = set()
        self._changed: set[LiveGame] = set()
        self._sweep_due = True
        if store.shared:
            commands.observers.append(self._observe)
            cluster.on_change.append(self._cluster_changed)

    async def seats(self, game: LiveGame) -> set[int]:
        told = await _SEATS.list(self._store, f"{game.id}/") if self._store.shared else {}
        others = self._cluster.processes - {self._cluster.id}
        elsewhere = [seats for key, seats in told.items() if _process_in(key) in others]
        return self._subscribers.connected_seats(game).union(*elsewhere)

    async def run(self) -> None:
        while self._store.shared:
            await asyncio.sleep(PUBLISH_SECONDS)
            games, self._changed = self._changed, set()
            try:
                await self._publish(games)
                await self._sweep()
            except Unavailable:
                self._changed |= games

    async def _publish(self, games: set[LiveGame]) -> None:
        entries, erasures = [], []
        for game in games:
            key = f"{game.id}/{self._cluster.id}"
            if seats := self._subscribers.connected_seats(game):
                entries.append(_SEATS.entry(key, seats))
                self._published.add(game)
            else:
                erasures.append((_SEATS.kind, key))
                self._published.discard(game)
        if games:
            await self._store.write(Write(entries=entries, erasures=erasures))

    async def _sweep(self) -> None:
        """Erases what dead processes left behind."""
        if self._sweep_due and self._cluster.owns(_SEATS.kind):
            keys = await _SEATS.list(self._store)
            await self._cluster.check_in()
            await _SEATS.erase(
                self._store, *(key for key in keys if _process_in(key) not in self._cluster.processes)
            )
        self._sweep_due = False

    def _observe(self, activity: Activity) -> None:
        if activity.kind in ("connected", "disconnected"):
            self._changed.add(activity.game)

    def _cluster_changed(self) -> None:
        # This process may have been taken for dead, and swept.
        self._changed |= self._published
        self._sweep_due = True


def _process_in(key: str) -> str:
    return key.partition("/")[2]
