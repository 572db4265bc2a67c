import pytest
from msgspec.structs import replace

from domain.refusal import Refusal
from domain.scenario import Options
from domain.tournament import commands as do
from domain.tournament.conduct import create
from domain.tournament.games import scenario_for
from domain.tournament.schedule import Due, next_due
from domain.tournament.scoring import totals
from domain.tournament.settings import PRESETS
from tests.domain.tournament.event import Event


def change(event, **changes):
    return do.ChangeSettings(replace(event.state.settings, **changes))


def test_pressing_start_twice_starts_once():
    event = Event(4)
    assert event.do(do.StartRound(1))
    assert event.do(do.StartRound(1)) == []
    assert event.refusal(do.StartRound(2)) == "games_running"


def test_a_round_taken_back_loses_its_results_and_gets_new_games():
    event = Event(4)
    event.start()
    event.ends("cup-1", (1, 2))
    event.do(do.TakeBackRound(1))
    assert event.do(do.TakeBackRound(1)) == []
    event.start()
    event.ends("cup-2", (1, 2))
    assert [table.running_game for _, table in event.state.open_tables()] == ["cup-3", "cup-4"]
    assert not any(totals(event.state).values())


def test_only_those_who_checked_in_are_paired():
    event = Event(4, check_in=True)
    assert event.refusal(do.StartRound(1)) == "too_few_players"
    event.do(do.CheckIn((1, 3)))
    assert event.start() == [(1, 3)]


def test_two_forfeits_withdraw_and_a_correction_undoes_that():
    event = Event(2, rounds=9)
    for round in (1, 2):
        event.start([(1, 2)])
        event.ends(f"cup-{round}", (1, 2), absent=(2,))
    assert event.state.active() == [1]
    event.do(do.EnterResult(2, 1, (1, 2)))
    assert event.state.active() == [1, 2]


def test_a_return_starts_the_count_of_forfeits_again_and_earns_nothing():
    event = Event(2, rounds=9)
    for round in (1, 2, 3):
        event.do(do.Return(2))
        event.start([(1, 2)])
        event.do(do.EnterResult(round, 1, absent=(2,)))
    assert event.state.active() == [1, 2]
    assert totals(event.state) == {1: 3, 2: 0}


def test_a_typed_result_outranks_the_game_and_a_ruling_outranks_both():
    event = Event(2)
    event.start()
    event.do(do.EnterResult(1, 1, (2, 1)))
    event.ends("cup-1", (1, 1))
    event.ends("cup-1", (1, 1), ruled=True)
    assert totals(event.state) == {1: 0, 2: 1}
    event.ends("cup-1", (1, 2), ruled=True)
    assert totals(event.state) == {1: 1, 2: 0}


@pytest.mark.parametrize(
    "result", [{}, {"places": (1,)}, {"places": (1, 3)}, {"absent": (3,)}, {"void": True, "places": (1, 2)}]
)
def test_a_result_that_does_not_fit_the_table_is_refused(result):
    event = Event(2)
    event.start()
    assert event.refusal(do.EnterResult(1, 1, **result)) == "bad_result"


def test_rounds_start_after_the_break_until_the_organiser_steps_in():
    event = Event(4, round_start="after_previous", break_seconds=10)
    assert next_due(event.state) is None
    event.now = 5000
    event.play()
    assert next_due(event.state) == Due(15_000, do.StartRound(2, accept_repeats=True))
    event.start()
    event.do(do.TakeBackRound(2))
    assert next_due(event.state) is None
    event.do(do.ScheduleRound(2, 99_000))
    assert next_due(event.state).at == 99_000
    event.do(do.Pause())
    assert next_due(event.state) is None


def test_finish_after_this_round():
    event = Event(4, round_start="after_previous")
    event.start()
    event.do(do.FinishAfter(1))
    assert event.refusal(do.Close()) == "games_running"
    event.finish()
    assert event.refusal(do.StartRound(2)) == "no_more_rounds"
    assert next_due(event.state).command == do.Close()


def test_a_closed_lesson_can_be_reopened_for_a_correction():
    event = Event(2).play()
    event.do(do.Close())
    assert event.refusal(do.EnterResult(1, 1, (2, 1))) == "tournament_closed"
    event.do(do.Reopen())
    assert event.do(do.EnterResult(1, 1, (2, 1)))


def test_a_prize_event_freezes_its_regulations_and_draws_its_own_seed():
    event = Event(2, preset="prize", check_in=False)
    event.do(change(event, rounds=2))
    event.start()
    event.do(do.TakeBackRound(1))
    assert event.refusal(change(event, tie_breaks=("wins",))) == "regulations_frozen"
    assert event.do(change(event, sign_up=True))
    with pytest.raises(Refusal, match="draws the seed"):
        create("cup", "mine", True, PRESETS["prize"])


def test_standings_are_final_after_the_window_and_the_last_appeal():
    event = Event(2, preset="prize", check_in=False, rounds=1, appeal_seconds=60).play()
    event.do(do.Close())
    assert event.refusal(do.Close()) == "appeals_window"
    event.do(do.LodgeAppeal(2, 1))
    event.now = 60_000
    assert event.refusal(do.LodgeAppeal(1, 1)) == "appeals_over"
    assert event.refusal(do.Close()) == "appeals_open"
    event.do(do.AnswerAppeal(1))
    event.ends("cup-1", (1, 2), open_flags=1)
    assert event.refusal(do.Close()) == "disputes_open"
    event.ends("cup-1", (1, 2), ruled=True)
    event.do(next_due(event.state).command)
    event.ends("cup-1", (2, 1), ruled=True)
    assert totals(event.state) == {1: 1, 2: 0}
    assert event.refusal(do.Reopen()) == "standings_final"


def test_a_lesson_never_resigns_a_slow_child_and_both_presets_count_knights():
    lesson, prize = (scenario_for(PRESETS[preset], []) for preset in ("lesson", "prize"))
    assert (lesson.clock.resign_idle, prize.clock.resign_idle) == (False, True)
    assert lesson.options.tie_break == prize.options.tie_break == "knights"


def test_impossible_settings_are_refused():
    event = Event(2)
    assert event.refusal(change(event, options=Options(rounds=15))) == "illegal"
    assert event.refusal(change(event, format="knockout", table_size=3)) == "tables_need_swiss"
    assert event.play().refusal(change(event, format="knockout")) == "format_fixed"


def test_the_bell_between_two_rounds_starts_no_more():
    event = Event(4, round_start="after_previous").play()
    event.do(do.StopGames(1))
    assert next_due(event.state) is None


def test_a_prize_event_keeps_its_rounds_and_gives_a_new_window_after_a_correction():
    event = Event(2, preset="prize", check_in=False, rounds=2).play()
    assert event.refusal(do.FinishAfter(1)) == "regulations_frozen"
    event.play().do(do.Close())
    event.now = event.state.appeals_until
    event.do(do.EnterResult(1, 1, (1, 1)))
    assert event.refusal(do.Close()) == "appeals_window"
    event.now = event.state.appeals_until
    event.do(do.Close())
    assert event.refusal(do.Regroup(1, "Another club", "")) == "standings_final"
