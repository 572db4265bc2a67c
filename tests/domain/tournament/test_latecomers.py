import pytest

from domain.tournament import commands as do
from tests.domain.tournament.event import Event


def test_the_bye_goes_to_a_loser_before_a_latecomer_and_to_a_latecomer_before_a_forfeit_winner():
    event = Event(4)
    event.start([(1, 2), (3, 4)])
    event.do(do.EnterResult(1, 1, absent=(2,)))
    event.do(do.Withdraw(2))
    event.finish()
    event.enter(2)
    assert event.start()[-1] == (4,)
    event = Event(2)
    event.start([(1, 2)])
    event.do(do.EnterResult(1, 1, absent=(2,)))
    event.do(do.Withdraw(2))
    event.enter(2)
    assert event.start()[-1] in [(3,), (4,)]


def test_under_version_1_a_latecomer_gets_no_bye_even_when_nobody_else_has_played():
    event = Event(4, version=1)
    event.start()
    for table in (1, 2):
        event.do(do.EnterResult(1, table, absent=(2,)))
    present = [(table[0],) for table in event.tables()]
    event.enter()
    assert event.start()[-1] in present


@pytest.mark.parametrize("table_size", [2, 4])
def test_tables_set_by_hand_leave_no_bye_for_a_latecomer(table_size):
    event = Event(8, table_size=table_size).play()
    order = (1, 2, 3, 4, 5, 6, 7, 8)
    by_hand = tuple(order[start : start + table_size] for start in range(0, 8, table_size))
    event.do(do.SetPairing(2, by_hand))
    event.enter()
    tables = event.start()
    assert (9,) not in tables
    assert tables[: len(by_hand) - 1] == list(by_hand[:-1])


def test_a_latecomer_can_play_the_bye_at_once_and_two_more_get_a_new_table():
    event = Event(3)
    event.start()
    event.enter(3)
    assert event.refusal(do.SeatLatecomers(1, (1, 4))) == "not_idle"
    for players in [(3, 4), (3, 4), (5, 6)]:
        event.do(do.SeatLatecomers(1, players))
    assert event.tables()[1:] == [(3, 4), (5, 6)]
    assert all(table.running_game for table in event.state.rounds[0].tables)


def test_a_prize_event_takes_no_bye_away():
    event = Event(3, preset="prize", check_in=False)
    event.start()
    event.enter()
    assert event.refusal(do.SeatLatecomers(1, (3, 4))) == "not_idle"
