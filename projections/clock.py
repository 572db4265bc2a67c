"""A game's clock, folded from its records and their times, so that every reader of the log agrees on it."""

from msgspec import UNSET, UnsetType, field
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
    """Until the clock has `started`, the times are those of the grace period.

    Where seats take turns at a device, `running` has the time left to each seat whose clock runs, and
    `left_ms` is the least of those.
    """

    started: bool
    left_ms: int
    total_ms: int
    arrived: tuple[int, ...]
    running: dict[int, int] | UnsetType = UNSET


class Clock(Value, frozen=True):
    """Times are Unix milliseconds. Until the clock has `started`, `deadline` ends the grace period.

    After that it is the earliest seat's. `later_ms` has each seat whose clock runs, with the time that it has
    beyond `deadline`. Seats that are `taking_turns` at a device are `queued` until the one before answers.
    """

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
    taking_turns: tuple[int, ...] = ()
    later_ms: dict[int, int] = field(default_factory=dict)
    queued: tuple[int, ...] = ()

    @property
    def total_ms(self) -> int:
        if not self.started:
            return self.control.grace * 1000
        return self.answer_ms * (self.sharing_a_device if self.programming else 1)

    def view(self, now: int) -> ClockView:
        left = self.deadline - (self.paused_at or now)
        view = ClockView(self.started, max(0, left), self.total_ms, self.arrived)
        if not (self.started and self.taking_turns):
            return view
        return replace(view, running={seat: max(0, left + later) for seat, later in self.later_ms.items()})

    def of_seat(self, seat: int | None) -> "Clock":
        """With that seat's deadline. One that is queued has at least a whole clock to come."""
        later = self.answer_ms if seat in self.queued else self.later_ms.get(seat or 0, 0)
        return replace(self, deadline=self.deadline + later) if self.started else self

    def first_due(self) -> list[int]:
        """The seats whose time ends at `deadline`."""
        return sorted(seat for seat, later in self.later_ms.items() if not later)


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
            return _answered(replace(clock, idle_programs=tuple(idle)), seat, time)
        case e.CommandAccepted(seat=int(seat)):
            return _answered(clock, seat, time)
        case e.QuestionAsked():
            seconds = clock.control.program if event.ask == "program" else clock.control.question
            asked = replace(
                clock, answer_ms=seconds * 1000, programming=event.ask == "program", animation_ms=0
            )
            asked = _lined_up(asked, dict.fromkeys(event.seats, 0))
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
        case a.ClockShifted(ms=ms):
            return replace(clock, set_at=time, deadline=clock.deadline + ms)
        case a.DeviceShared(seats=seats, own_clocks=True):
            waiting = dict.fromkeys(clock.queued, 0) | clock.later_ms
            shared = _lined_up(replace(clock, taking_turns=seats, sharing_a_device=1), waiting)
            return _handed_over(shared, time) if clock.programming else shared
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


def _lined_up(clock: Clock, waiting: dict[int, int]) -> Clock:
    queued = tuple(seat for seat in clock.taking_turns if seat in waiting)[1:]
    return replace(clock, queued=queued, later_ms={s: ms for s, ms in waiting.items() if s not in queued})


def _answered(clock: Clock, seat: int, time: int) -> Clock:
    waiting = dict.fromkeys(clock.queued, 0) | clock.later_ms
    waiting.pop(seat, None)
    had_the_device = seat in clock.taking_turns and seat in clock.later_ms
    rest = _lined_up(clock, waiting)
    return _handed_over(rest, time) if had_the_device else _to_earliest(rest, rest.later_ms)


def _handed_over(clock: Clock, time: int) -> Clock:
    """Whoever is next at the device gets a whole clock."""
    whole = (clock.paused_at or time) + clock.answer_ms - clock.deadline if clock.started else 0
    return _to_earliest(
        clock, {s: whole if s in clock.taking_turns else ms for s, ms in clock.later_ms.items()}
    )


def _to_earliest(clock: Clock, later_ms: dict[int, int]) -> Clock:
    least = min(later_ms.values(), default=0)
    return replace(
        clock, deadline=clock.deadline + least, later_ms={s: ms - least for s, ms in later_ms.items()}
    )


def _wound(clock: Clock, time: int, extra_ms: int = 0) -> Clock:
    clock = replace(clock, later_ms=dict.fromkeys(clock.later_ms, 0))
    return replace(clock, set_at=time, deadline=(clock.paused_at or time) + clock.total_ms + extra_ms)
