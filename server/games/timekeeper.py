"""Acts when a clock runs out. The clocks themselves are folded from the log (projections.clock)."""

import asyncio
from collections.abc import Sequence

from domain.annotations import ClockRestarted, ClockStarted
from domain.commands import Default, Resign, Stop
from domain.decide import Decision, decide, noted
from domain.state import State
from projections.clock import IDLE_PROGRAMS_TO_RESIGN, Clock
from replays.record import Record
from server.games.live_game import LiveGame
from server.games.service import Games
from server.runtime.background import Background, now_ms
from server.store.base import Unavailable
from server.store.cluster import Cluster

TICK_SECONDS = 0.1
# A longer silence between two ticks means that the machine slept, or its clock was set.
ABSENCE_MS = 2000
RETRY_SECONDS = 1


class Timekeeper:
    def __init__(self, games: Games, cluster: Cluster, background: Background) -> None:
        self._games = games
        self._cluster = cluster
        self._background = background
        self._ticking: set[LiveGame] = set()
        self._attending: set[LiveGame] = set()
        self._woke_at = 0
        self._last_tick = now_ms()
        games.listeners.append(self._changed)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            self._look_round(self._now())

    def _look_round(self, now: int) -> None:
        for game in self._ticking - self._attending:
            if game.clock and self._needs_attention(game, game.clock, now):
                self._attending.add(game)
                self._background.start(self._attend(game))

    def _now(self) -> int:
        now = now_ms()
        # With other processes to serve meanwhile, only the cluster can tell whether there was downtime.
        if abs(now - self._last_tick) > ABSENCE_MS and not self._games.store.shared:
            self._woke_at = now
        self._last_tick = now
        return now

    def _changed(self, game: LiveGame, records: Sequence[Record]) -> None:
        if game.clock and not game.state.over and not game.state.paused:
            self._ticking.add(game)
        else:
            self._ticking.discard(game)

    def _was_away(self, clock: Clock, now: int) -> bool:
        # A time in the future is from before the machine's clock was set back.
        if clock.set_at > now + ABSENCE_MS:
            return True
        returns = (self._cluster.serving_since, self._woke_at, self._games.store.last_outage)
        return any(clock.set_at < back_at <= now for back_at in returns)

    def _needs_attention(self, game: LiveGame, clock: Clock, now: int) -> bool:
        all_arrived = not (clock.started or game.absent_seats())
        due = now >= clock.deadline or self._was_away(clock, now) or all_arrived
        return due and self._cluster.should_act(game.id, (now - clock.deadline) / 1000)

    async def _attend(self, game: LiveGame) -> None:
        try:
            while await self._games.append(game, lambda: self._decide(game)):
                pass
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)
        finally:
            self._attending.discard(game)

    def _decide(self, game: LiveGame) -> Decision | None:
        clock, state, now = game.clock, game.state, self._now()
        if clock is None or game not in self._ticking or not self._needs_attention(game, clock, now):
            return None
        if self._was_away(clock, now):
            return noted(state, ClockRestarted())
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
