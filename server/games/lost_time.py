"""What a game's clock is owed for the times when the server was not there."""

from collections import deque

from domain.annotations import ClockRestarted, ClockShifted
from projections.clock import Clock
from server.runtime.time_gaps import LEAST_GAP_MS, Gap
from server.store.base import Store
from server.store.cluster import Cluster

GAPS_KEPT = 100
# A question that was asked as the server woke, just before it noticed, has lost nothing.
NOTICING_MS = 250


class LostTime:
    """Either note sets the clock anew, so nothing is given twice."""

    def __init__(self, store: Store, cluster: Cluster) -> None:
        self._store = store
        self._cluster = cluster
        self._gaps: deque[Gap] = deque(maxlen=GAPS_KEPT)
        # Once the wall clock has gone back, a time no longer says which side of the jump it is from.
        # So this keeps, by game, the `set_at` that its clock had then, and what it is owed.
        self._before_the_jump: dict[str, tuple[int, int]] = {}

    @property
    def returns(self) -> tuple[int, int]:
        """When the server was last back from a restart, and from an outage of the database."""
        return self._cluster.serving_since, self._store.last_outage

    def add(self, gap: Gap, running: dict[str, Clock]) -> None:
        if gap.ms > 0:
            self._gaps.append(gap)
            return
        self._before_the_jump = {
            id: (clock.set_at, self._owed_ms(id, clock) + gap.ms)
            for id, clock in running.items()
            if not 0 <= gap.end - clock.set_at < NOTICING_MS
        }
        self._gaps.clear()

    def note_for(self, game_id: str, clock: Clock, now: int) -> ClockRestarted | ClockShifted | None:
        if any(clock.set_at < back_at <= now for back_at in self.returns):
            return ClockRestarted()
        if abs(owed := self._owed_ms(game_id, clock)) >= NOTICING_MS:
            return ClockShifted(owed)
        # The wall clock was set back while no server ran.
        return ClockRestarted() if clock.set_at > now + LEAST_GAP_MS else None

    def _owed_ms(self, game_id: str, clock: Clock) -> int:
        set_at, owed = self._before_the_jump.get(game_id, (None, 0))
        if set_at == clock.set_at:
            return owed + sum(gap.ms for gap in self._gaps)
        return sum(gap.end - max(gap.start, clock.set_at) for gap in self._gaps if gap.end > clock.set_at)
