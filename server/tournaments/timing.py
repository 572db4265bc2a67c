"""When a tournament's next step is due, whatever the wall clock has done meanwhile."""

from msgspec.structs import replace

from domain.tournament.commands import Close, MoveAppealsEnd
from domain.tournament.schedule import Due, next_due
from domain.tournament.state import Tournament
from server.runtime.time_gaps import Gap


def due_by(state: Tournament, due: Due | None, now: int) -> Due | None:
    """A break that began before the wall clock was set back has no more than its length left."""
    if due and state.phase == "playing" and due.at != state.scheduled:
        return replace(due, at=min(due.at, now + 1000 * state.settings.break_seconds))
    return due


class Timer:
    """The next step of one tournament. It outlasts the tournament's stay in memory."""

    def __init__(self) -> None:
        self.due: Due | None = None
        self._planned: Due | None = None
        # The end of the window for appeals as recorded, and as it should be.
        self._recorded_end: int | None = None
        self._fair_end: int | None = None

    @property
    def is_idle(self) -> bool:
        return self.due is None and self._fair_end is None

    def after_a_gap(self, gap: Gap) -> None:
        if self._fair_end is not None and self._fair_end > gap.start:
            self._fair_end += gap.ms

    def set(self, state: Tournament, now: int, away_until: int) -> None:
        """`away_until` is when the server was last back from a restart or an outage."""
        planned = next_due(state)
        due = due_by(state, planned, now)
        if due and self.due and planned == self._planned:
            due = replace(due, at=min(due.at, self.due.at))
        self._planned, self.due = planned, due
        end = state.appeals_until if state.phase == "appeals" else None
        if end != self._recorded_end:
            self._recorded_end = self._fair_end = end
        if self._fair_end is None:
            return
        whole = now + 1000 * state.settings.appeal_seconds
        ran_out_unattended = due is not None and self._fair_end <= away_until
        if ran_out_unattended or self._fair_end > whole:
            self._fair_end = whole
        if due and isinstance(due.command, Close):
            # The first regulations cannot record another end, so there the close is only put off.
            self.due = replace(due, at=max(self._fair_end, end or 0))

    def correction(self, state: Tournament) -> MoveAppealsEnd | None:
        if self._fair_end in (None, self._recorded_end) or state.appeals_until != self._recorded_end:
            return None
        assert self._fair_end is not None
        return MoveAppealsEnd(self._fair_end) if MoveAppealsEnd in state.regulations.handlers else None
