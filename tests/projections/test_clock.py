import pytest

from domain import annotations as a
from domain.commands import Default, Resign
from domain.decide import creation
from domain.events import CommandAccepted, LineStarted, QuestionAsked
from domain.scenario import Entrant, Scenario, TimeControl
from projections.clock import ANIMATION_MS, clock_of, tick

ARBITER = a.Official("a", "Owl")
PROGRAMS, THIEF = QuestionAsked("R2", 1, "program", (1, 2)), QuestionAsked("E5", 2, "thief", (1,))
STARTED = a.ClockStarted("all_arrived")


def seconds_left(at, *timeline):
    """The timeline is seconds and events, in turn. A question has 10 s, a program 60, the grace 100."""
    return clock_after(*timeline).view(at * 1000).left_ms / 1000


def clock_after(*timeline):
    scenario = Scenario(tuple(map(Entrant, "ABC")), clock=TimeControl(question=10, program=60, grace=100))
    clock = clock_of(creation(scenario, "server", "seed", "id"), 0)
    for second, event in zip(timeline[::2], timeline[1::2], strict=True):
        clock = tick(clock, event, second * 1000)
    return clock


def test_until_the_clock_starts_only_the_grace_period_runs():
    assert seconds_left(30, 0, PROGRAMS) == 70
    assert seconds_left(30, 0, PROGRAMS, 25, STARTED) == 55


def test_a_question_has_its_own_time_after_the_animation_before_it():
    left = seconds_left(20, 0, PROGRAMS, 0, STARTED, 20, LineStarted("L1", 1, ()), 20, THIEF)
    assert left == 10 + ANIMATION_MS[LineStarted] / 1000


def test_a_pause_costs_nothing():
    paused = (0, PROGRAMS, 0, STARTED, 20, a.Paused(ARBITER))
    assert seconds_left(500, *paused) == 40
    assert seconds_left(505, *paused, 500, a.Resumed(ARBITER)) == 35
    assert seconds_left(500, *paused, 300, THIEF, 500, a.Resumed(ARBITER)) == 10


def test_a_restart_gives_the_whole_time_again_with_any_that_was_added():
    assert seconds_left(900, 0, PROGRAMS, 0, STARTED, 900, a.ClockRestarted()) == 60
    assert (
        seconds_left(5, 0, PROGRAMS, 0, STARTED, 1, a.TimeAdded(ARBITER, 300), 5, a.ClockRestarted()) == 360
    )


@pytest.mark.parametrize(("question", "expected"), [(PROGRAMS, 120), (THIEF, 10)])
def test_a_note_without_own_clocks_pools_the_players_time(question, expected):
    assert seconds_left(0, 0, question, 0, STARTED, 0, a.DeviceShared((1, 2))) == expected
    assert seconds_left(0, 0, a.DeviceShared((1, 2)), 0, STARTED, 0, question) == expected


def running(at, *timeline):
    return {seat: ms / 1000 for seat, ms in clock_after(*timeline).view(at * 1000).running.items()}


def hands_in(seat):
    return CommandAccepted(seat, "seat", 1, "program", Default())


THREE_PROGRAMS, OWN_CLOCKS = QuestionAsked("R2", 1, "program", (1, 2, 3)), a.DeviceShared((1, 2), True)
SHARING = (0, OWN_CLOCKS, 0, THREE_PROGRAMS, 0, STARTED)


@pytest.mark.parametrize(
    ("at", "timeline", "expected"),
    [
        (10, (), {1: 50, 3: 50}),
        (10, (5, hands_in(1)), {2: 55, 3: 50}),
        (59, (59, hands_in(1)), {2: 60, 3: 1}),
        (70, (59, hands_in(1), 60, hands_in(3)), {2: 49}),
        (10, (5, hands_in(2)), {1: 50, 3: 50}),
        (10, (5, CommandAccepted(1, "seat", 1, None, Resign())), {2: 55, 3: 50}),
        (99, (5, hands_in(1), 10, a.Paused(ARBITER), 99, a.Resumed(ARBITER)), {2: 55, 3: 50}),
        (10, (5, hands_in(1), 6, a.TimeAdded(ARBITER, 30)), {2: 85, 3: 80}),
        (900, (5, hands_in(1), 900, a.ClockRestarted()), {2: 60, 3: 60}),
    ],
)
def test_players_at_one_device_have_their_own_clocks_one_after_another(at, timeline, expected):
    assert running(at, *SHARING, *timeline) == expected
    assert seconds_left(at, *SHARING, *timeline) == min(expected.values())


def test_an_answer_is_judged_by_its_own_seats_deadline():
    clock = clock_after(*SHARING, 5, hands_in(1))
    assert [clock.of_seat(seat).deadline for seat in (2, 3)] == [65_000, 60_000]


def test_sharing_in_mid_round_starts_a_whole_clock_and_an_early_answer_leaves_the_grace_alone():
    assert running(50, 0, THREE_PROGRAMS, 0, STARTED, 50, OWN_CLOCKS) == {1: 60, 3: 10}
    assert seconds_left(30, 0, THREE_PROGRAMS, 0, OWN_CLOCKS, 20, hands_in(1)) == 70


def test_only_programs_in_a_row_that_ran_out_are_counted():
    ran_out, own = (CommandAccepted(1, by, 1, "program", Default()) for by in ("clock", "seat"))
    others = CommandAccepted(1, "clock", 1, "thief", Default()), CommandAccepted(2, "seat", 1, None, Resign())
    assert clock_after(0, ran_out, 0, others[0], 0, others[1], 0, ran_out).idle_programs == (2, 0, 0)
    assert clock_after(0, ran_out, 0, own, 0, ran_out).idle_programs == (1, 0, 0)
