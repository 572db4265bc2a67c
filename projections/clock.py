"""A game's clock, folded from its records and their times, so that every reader of the log agrees on it."""

from msgspec import UNSET
from msgspec.structs import replace

from domain import annotations as a
from domain import events as e
from domain.evolve import Event
from domain.scenario import TimeControl
from domain.value import Value

IDLE_PROGRAMS_TO_RESIGN = 3

# The longest that a page takes to show each event. A question's time starts after all that led up to it.
ANIMATION_MS: dict[type, int] = {
    e.RoundStarted: 1500,
    e.LineStarted: 1200,
    e.ConditionDecided: 600,
    e.GolemTurned: 500,
    e.GolemMoved: 600,
    e.GolemBlocked: 500,
    e.BarrelPushed: 300,
    e.CardDrawn: 1800,
    e.GolemStruck: 600,
    e.GolemDefended: 400,
    e.KnightStunned: 700,
    e.BarrelBroken: 1200,
    e.LogicRemoved: 400,
    e.DamageSummed: 700,
    e.GolemFell: 900,
    e.KnightAttacked: 900,
    e.KnightRepelled: 900,
    e.KnightsScattered: 1200,
    e.GreedGranted: 700,
    e.CardStolen: 1200,
}


class ClockView(Value, frozen=True):
    """Until the clock has `started`, the times are those of the grace period."""

    started: bool
    left_ms: int
    total_ms: int
    arrived: tuple[int, ...]


class Clock(Value, frozen=True):
    """Times are Unix milliseconds. Until the clock has `started`, `deadline` ends the grace period."""

    control: TimeControl
    deadline: int
    set_at: int
    arrived: tuple[int, ...]
    idle_programs: tuple[int, ...]
    started: bool = False
    answer_ms: int = 0
    programming: bool = False
    sharing_a_device: int = 1
    animation_ms: int = 0
    added_ms: int = 0
    paused_at: int | None = None

    @property
    def total_ms(self) -> int:
        if not self.started:
            return self.control.grace * 1000
        return self.answer_ms * (self.sharing_a_device if self.programming else 1)

    def view(self, now: int) -> ClockView:
        left = self.deadline - (self.paused_at or now)
        return ClockView(self.started, max(0, left), self.total_ms, self.arrived)


def clock_of(created: e.GameCreated, time: int) -> Clock | None:
    control, players = created.scenario.clock, created.scenario.players
    if control is UNSET:
        return None
    bots = tuple(seat for seat, player in enumerate(players, start=1) if player.bot)
    return Clock(control, time + control.grace * 1000, time, bots, (0,) * len(players))


def tick(clock: Clock, event: Event, time: int) -> Clock:
    match event:
        case e.CommandAccepted(seat=int(seat), ask="program"):
            idle = list(clock.idle_programs)
            idle[seat - 1] = idle[seat - 1] + 1 if event.by == "clock" else 0
            return replace(clock, idle_programs=tuple(idle))
        case e.QuestionAsked():
            seconds = clock.control.program if event.ask == "program" else clock.control.question
            asked = replace(
                clock, answer_ms=seconds * 1000, programming=event.ask == "program", animation_ms=0
            )
            return _wound(replace(asked, added_ms=0), time, clock.animation_ms) if clock.started else asked
        case e.Consequence():
            return replace(clock, animation_ms=clock.animation_ms + ANIMATION_MS.get(type(event), 0))
        case a.Annotation():
            return _annotated(clock, event, time)
    return clock


def _annotated(clock: Clock, annotation: a.Annotation, time: int) -> Clock:
    match annotation:
        case a.SeatArrived(seat=seat):
            return replace(clock, arrived=tuple(sorted({*clock.arrived, seat})))
        case a.ClockStarted():
            return _wound(replace(clock, started=True, added_ms=0), time)
        case a.ClockRestarted():
            return _wound(clock, time, clock.added_ms)
        case a.DeviceShared(seats=seats):
            shared = replace(clock, sharing_a_device=max(len(seats), clock.sharing_a_device))
            return replace(shared, deadline=clock.deadline + shared.total_ms - clock.total_ms)
        case a.Paused() if clock.paused_at is None:
            return replace(clock, paused_at=time)
        case a.Resumed() if clock.paused_at is not None:
            return replace(
                clock, paused_at=None, set_at=time, deadline=clock.deadline + time - clock.paused_at
            )
        case a.TimeAdded(seconds=seconds):
            added = seconds * 1000
            return replace(clock, deadline=clock.deadline + added, added_ms=clock.added_ms + added)
    return clock


def _wound(clock: Clock, time: int, extra_ms: int = 0) -> Clock:
    return replace(clock, set_at=time, deadline=(clock.paused_at or time) + clock.total_ms + extra_ms)
