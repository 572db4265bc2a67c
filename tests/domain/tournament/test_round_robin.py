from itertools import combinations

import pytest

from domain.tournament import commands as do
from domain.tournament.scoring import totals
from tests.domain.tournament.event import Event


def games(event):
    tables = [table.players for round in event.state.rounds for table in round.tables]
    return sorted(tuple(sorted(players)) for players in tables if len(players) == 2)


def test_the_published_berger_tables(outside_data):
    for size, rounds in outside_data("berger_tables.json")["tables"].items():
        even, odd = Event(int(size), format="round_robin"), Event(int(size) - 1, format="round_robin")
        for boards in rounds:
            assert even.play().tables() == [tuple(board) for board in boards]
            assert odd.play().tables()[:-1] == [tuple(board) for board in boards if int(size) not in board]


@pytest.mark.parametrize("players", [2, 3, 6, 7, 14])
def test_everyone_meets_everyone_once(players):
    event = Event(players, format="round_robin", seeding="lot").play(players - 1 + players % 2)
    assert games(event) == list(combinations(range(1, players + 1), 2))
    assert event.refusal(do.StartRound(event.round + 1)) == "no_more_rounds"


def test_round_one_by_hand_gives_the_numbers_and_later_rounds_keep_to_them():
    event = Event(5, format="round_robin")
    event.start([(3,), (5, 1), (2, 4)])
    event.finish()
    assert event.refusal(do.SetPairing(2, ((3,), (5, 1), (2, 4)))) == "pairing_fixed"
    assert games(event.play(4)) == list(combinations(range(1, 6), 2))


def test_a_latecomer_takes_the_free_number_and_a_second_is_refused():
    event = Event(3, format="round_robin").play()
    assert totals(event.state)[1] == 0
    event.enter()
    assert event.refusal(event.entries(1)) == "entry_closed"
    event.play(2)
    assert totals(event.state) == {1: 3, 2: 2, 3: 1, 4: 0}


def test_one_who_has_left_forfeits_at_once():
    event = Event(4, format="round_robin")
    event.play().do(do.Withdraw(4))
    event.start()
    table = event.state.rounds[1].table_of(4)
    assert (table.was_absent(4), table.games) == (True, ())
