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
    scenario = Scenario((Entrant("A"), Entrant("B")), clock=TimeControl(question=10, program=60, grace=100))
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
def test_players_at_one_device_each_get_a_whole_clock(question, expected):
    assert seconds_left(0, 0, question, 0, STARTED, 0, a.DeviceShared((1, 2))) == expected
    assert seconds_left(0, 0, a.DeviceShared((1, 2)), 0, STARTED, 0, question) == expected


def test_only_programs_in_a_row_that_ran_out_are_counted():
    ran_out, own = (CommandAccepted(1, by, 1, "program", Default()) for by in ("clock", "seat"))
    others = CommandAccepted(1, "clock", 1, "thief", Default()), CommandAccepted(2, "seat", 1, None, Resign())
    assert clock_after(0, ran_out, 0, others[0], 0, others[1], 0, ran_out).idle_programs == (2, 0)
    assert clock_after(0, ran_out, 0, own, 0, ran_out).idle_programs == (1, 0)
