import random
from collections import Counter
from itertools import combinations

import pytest
from msgspec.structs import replace

from domain.tournament import commands as do
from domain.tournament.pairing import propose
from domain.tournament.pairing.tables import table_sizes
from domain.tournament.scoring import totals
from tests.domain.tournament.event import Event


def by_chance(seed):
    dice = random.Random(seed)
    return lambda player: dice.randrange(3)


def test_the_top_half_meets_the_bottom_half_and_then_winners_meet():
    event = Event(8)
    assert event.start() == [(1, 5), (6, 2), (3, 7), (8, 4)]
    event.finish()
    assert all(max(table) <= 4 or min(table) > 4 for table in event.start())


def test_pairings_follow_from_the_seed():
    def first_round(seed):
        return Event(12, seed=seed, seeding="lot").start()

    assert first_round("a") == first_round("a") != first_round("b")


def clean_pairing_exists(players, met, rested):
    if not players:
        return True
    first, *rest = players
    if len(players) % 2 and first not in rested and clean_pairing_exists(rest, met, rested):
        return True
    strangers = (other for other in rest if frozenset((first, other)) not in met)
    return any(clean_pairing_exists([p for p in rest if p != other], met, rested) for other in strangers)


@pytest.mark.parametrize("players", range(2, 11))
def test_a_game_or_a_bye_repeats_only_when_brute_force_finds_no_other_way(players):
    for seed in range(4):
        event, met, rested = Event(players, seed=str(seed), rounds=1), set(), set()
        for round in range(1, players + 2):
            # Adding rounds one by one leaves nothing to look ahead to, so dead ends do arise.
            event.do(do.ChangeSettings(replace(event.state.settings, rounds=round)))
            proposal = propose(event.state)
            assert bool(proposal.repeats) != clean_pairing_exists(event.state.active(), met, rested)
            tables = event.start()
            assert bool(proposal.repeats) == any(
                frozenset(t) in met or (set(t) <= rested and len(t) == 1) for t in tables
            )
            met |= {frozenset(table) for table in tables if len(table) == 2}
            rested |= {table[0] for table in tables if len(table) == 1}
            event.finish(by_chance(seed))


def test_with_no_clean_pairing_it_says_so_and_offers_the_best():
    event = Event(2).play()
    assert event.refusal(do.StartRound(2)) == "no_clean_pairing"
    assert [flaw.kind for flaw in propose(event.state).flaws] == ["repeat"]
    assert event.start() == [(2, 1)]


def test_first_seats_stay_balanced():
    event = Event(20, rounds=7).play(7, strength=by_chance(1))
    firsts = Counter(table.players[0] for round in event.state.rounds for table in round.tables)
    assert {firsts[player] for player in range(1, 21)} <= {3, 4}


@pytest.mark.parametrize(("players", "table_size"), [(30, 2), (24, 4)])
def test_nobody_has_one_seat_three_times_running(players, table_size):
    def third_seats(version):
        event = Event(players, rounds=7, table_size=table_size, version=version)
        event.play(7, strength=by_chance(players))
        seats = [
            "".join(str(t.players.index(each)) for _, t in event.state.tables_of(each) if len(t.players) > 1)
            for each in event.state.active()
        ]
        return sum(seat * 3 in row for row in seats for seat in "0123")

    assert third_seats(1) > third_seats(2) == 0


def test_the_bye_goes_to_the_lowest_score_although_that_player_missed_a_round():
    def points_of_the_bye(version):
        event = Event(6, rounds=3, version=version)
        event.start([(1, 2), (3, 4), (5, 6)])
        event.do(do.EnterResult(1, 3, absent=(1, 2)))
        event.finish()
        event.enter()
        event.start([(1, 5), (3, 6), (2, 7), (4,)])
        event.finish()
        points = totals(event.state)
        return points[event.start()[-1][0]]

    assert (points_of_the_bye(1), points_of_the_bye(2)) == (1, 0)


def test_clubmates_are_kept_apart_on_request():
    clubs = ["Oak", "Elm"] * 4
    assert any(a % 2 == b % 2 for a, b in Event(8, clubs=clubs).start())
    event = Event(8, clubs=clubs, clubs_apart=True).play(3)
    assert all(sum(table.players) % 2 for round in event.state.rounds for table in round.tables)


def test_one_club_alone_still_plays():
    event = Event(4, clubs=["Oak"] * 4, clubs_apart=True)
    event.do(do.StartRound(1))
    assert len(event.tables()) == 2


def test_a_latecomer_gets_no_points_and_no_bye():
    event = Event(4).play()
    event.enter()
    assert (5,) not in event.start()
    assert totals(event.state)[5] == 0


def test_a_large_field_is_paired_cleanly_in_blocks():
    event = Event(201, rounds=4).play(3, strength=by_chance(2))
    proposal = propose(event.state)
    assert not proposal.flaws
    assert sorted(player for table in proposal.tables for player in table) == list(range(1, 202))


def test_tables_set_by_hand_outlive_entries_and_withdrawals():
    event = Event(5)
    event.do(do.SetPairing(1, ((2, 1), (3, 4), (5,))))
    assert propose(event.state).tables == ((2, 1), (3, 4), (5,))
    event.do(do.Withdraw(4))
    assert [sorted(table) for table in event.start()] == [[1, 2], [3, 5]]


@pytest.mark.parametrize(
    ("tables", "code"),
    [
        (((1, 2), (2, 3)), "seated_twice"),
        (((1, 9),), "player_not_active"),
        (((1, 2, 3),), "bad_table_size"),
        (((1,), (2,)), "too_many_byes"),
    ],
)
def test_an_impossible_hand_pairing_is_refused(tables, code):
    assert Event(4).refusal(do.SetPairing(1, tables)) == code


@pytest.mark.parametrize("size", [3, 4])
def test_nobody_sits_out_at_larger_tables(size):
    for players in range(6, 70):
        sizes = table_sizes(players, size)
        assert sum(sizes) == players
        assert set(sizes) <= {3, 4}
        assert len(sizes) - sizes.count(size) <= 3


@pytest.mark.parametrize(("players", "size", "rounds"), [(9, 3, 4), (16, 4, 3), (30, 4, 4)])
def test_larger_tables_bring_new_opponents(players, size, rounds):
    event = Event(players, table_size=size, rounds=rounds).play(rounds, strength=by_chance(3))
    pairs = [frozenset(p) for r in event.state.rounds for t in r.tables for p in combinations(t.players, 2)]
    assert len(pairs) == len(set(pairs))


def test_shared_places_share_their_points():
    event = Event(7, table_size=4)
    event.start([(1, 2, 3, 4), (5, 6, 7)])
    event.do(do.EnterResult(1, 1, (1, 1, 3, 4)))
    event.do(do.EnterResult(1, 2, (1, 2, 2)))
    assert totals(event.state) == {1: 2.5, 2: 2.5, 3: 1, 4: 0, 5: 3, 6: 0.75, 7: 0.75}


@pytest.mark.parametrize("players", [5, 6, 7, 8, 10])
def test_a_small_field_looks_ahead_and_plays_every_possible_round_with_no_repeat(players):
    rounds = players - 1 + players % 2
    for seed in range(8):
        event = Event(players, seed=str(seed), rounds=rounds)
        for _ in range(rounds):
            assert not propose(event.state).repeats
            event.play(strength=by_chance(seed))


def test_a_table_set_by_hand_accepts_its_own_repeat_and_no_other():
    event = Event(4).play()
    first, second = event.tables()
    event.do(do.SetPairing(2, (first,)))
    assert event.refusal(do.StartRound(2)) == "no_clean_pairing"
    event.do(do.SetPairing(2, (first, second)))
    assert event.do(do.StartRound(2))
