"""Acts when a clock runs out. The clocks themselves are folded from the log (projections.clock)."""

import asyncio
from collections.abc import Sequence
from heapq import heappop, heappush

from domain.annotations import ClockStarted
from domain.commands import Default, Resign, Stop
from domain.decide import Decision, decide, noted
from domain.state import State
from projections.clock import IDLE_PROGRAMS_TO_RESIGN, Clock
from replays.record import Record
from server.games.live_game import LiveGame
from server.games.lost_time import LostTime
from server.games.service import Games
from server.runtime.background import Background, now_ms
from server.runtime.time_gaps import Gap
from server.store.base import Damaged, Unavailable
from server.store.cluster import Cluster

TICK_SECONDS = 0.1
RETRY_SECONDS = 1
# How long to wait before looking again at a game that another process should attend to.
STAND_BY_MS = 500
# Enough to share commits, and few enough that thousands of clocks at once hold up no player.
GAMES_AT_ONCE = 32


class Timekeeper:
    """A game costs nothing until its time comes."""

    def __init__(self, games: Games, cluster: Cluster, background: Background) -> None:
        self._games = games
        self._cluster = cluster
        self._background = background
        self._lost_time = LostTime(games.store, cluster)
        self._ticking: dict[str, LiveGame] = {}
        self._attending: set[str] = set()
        # When to look at each game. The heap may also hold times that have been replaced since.
        self._look_at: dict[str, int] = {}
        self._heap: list[tuple[int, str]] = []
        games.listeners.append(self._changed)
        cluster.on_gap.append(self._after_a_gap)

    async def run(self) -> None:
        returns = None
        while True:
            await asyncio.sleep(TICK_SECONDS)
            if returns != (returns := self._lost_time.returns):
                self._look_at_all()
            self._start_due()

    def _start_due(self) -> None:
        now = self._cluster.now()
        while self._heap and self._heap[0][0] <= now and len(self._attending) < GAMES_AT_ONCE:
            at, id = heappop(self._heap)
            if self._look_at.get(id) == at and id not in self._attending:
                self._attending.add(id)
                self._background.start(self._attend(self._ticking[id]))

    def _plan(self, id: str, at: int) -> None:
        if self._look_at.get(id) != at:
            self._look_at[id] = at
            heappush(self._heap, (at, id))

    def _look_at_all(self) -> None:
        self._look_at = dict.fromkeys(self._ticking, 0)
        self._heap = sorted((0, id) for id in self._ticking)

    def _after_a_gap(self, gap: Gap) -> None:
        self._lost_time.add(gap, {id: game.clock for id, game in self._ticking.items() if game.clock})
        self._look_at_all()

    def _changed(self, game: LiveGame, records: Sequence[Record]) -> None:
        if game.clock is None:
            return
        if game.state.over or game.state.paused:
            self._forget(game)
        else:
            self._ticking[game.id] = game
            self._plan(game.id, 0 if self._is_due(game, game.clock, now_ms()) else game.clock.deadline)

    def _forget(self, game: LiveGame) -> None:
        self._ticking.pop(game.id, None)
        self._look_at.pop(game.id, None)

    def _is_due(self, game: LiveGame, clock: Clock, now: int) -> bool:
        all_arrived = not (clock.started or game.absent_seats())
        return (
            now >= clock.deadline or all_arrived or self._lost_time.note_for(game.id, clock, now) is not None
        )

    def _is_mine_now(self, game: LiveGame, clock: Clock, now: int) -> bool:
        return self._is_due(game, clock, now) and self._cluster.should_act(
            game.id, (now - clock.deadline) / 1000
        )

    async def _attend(self, game: LiveGame) -> None:
        try:
            while game.clock and self._is_mine_now(game, game.clock, self._cluster.now()):
                if not await self._games.append(game, lambda: self._decide(game)):
                    break
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)
        except Damaged:
            self._forget(game)
        finally:
            self._attending.discard(game.id)
            if self._look_at.pop(game.id, None) is not None and game.clock:
                now = now_ms()
                self._plan(
                    game.id, now + STAND_BY_MS if self._is_due(game, game.clock, now) else game.clock.deadline
                )
        self._start_due()

    def _decide(self, game: LiveGame) -> Decision | None:
        clock, state, now = game.clock, game.state, self._cluster.now()
        if clock is None or game.id not in self._ticking or not self._is_mine_now(game, clock, now):
            return None
        if note := self._lost_time.note_for(game.id, clock, now):
            return noted(state, note)
        forfeiting = _forfeiting(game, clock)
        # Resigning them one by one would hand the win to the last of them.
        if len(forfeiting) == len(state.standing()):
            return decide(state, None, Stop(), game.chance, "clock")
        if forfeiting:
            return decide(state, forfeiting[0], Resign(), game.chance, "clock")
        if clock.started:
            return decide(state, clock.first_due()[0], Default(), game.chance, "clock")
        return noted(state, ClockStarted("grace_over" if now >= clock.deadline else "all_arrived"))


def _forfeiting(game: LiveGame, clock: Clock) -> list[int]:
    """The seats that lose the game by letting this time run out."""
    if not clock.started:
        return game.absent_seats() if clock.control.resign_absent else []
    if clock.control.resign_idle and game.state.ask == "program":
        return _idle_too_long(game.state, clock)
    return []


def _idle_too_long(state: State, clock: Clock) -> list[int]:
    due, standing = clock.first_due(), [player.seat for player in state.standing()]
    idle = [
        seat
        for seat in standing
        if clock.idle_programs[seat - 1] + (seat in state.waiting) >= IDLE_PROGRAMS_TO_RESIGN
    ]
    if idle != standing:
        return [seat for seat in due if seat in idle]
    # At a deserted shared device, the seat whose clock runs last must not win by that.
    return idle if len(due) == len(state.waiting) else []
