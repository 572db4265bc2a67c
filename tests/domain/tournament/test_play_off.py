"""The best of a Swiss or a round robin go on to a knockout in the same tournament."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from domain.refusal import Refusal
from domain.tournament import commands as do
from domain.tournament.conduct import create
from domain.tournament.ranking.play_off import qualifiers
from domain.tournament.schedule import last_round, next_due
from domain.tournament.settings import PlayOffPlan, Settings
from domain.tournament.state import Section
from projections.tournament.championship import school_table
from projections.tournament.forecast import estimated_finish
from projections.tournament.standings import club_standings, standings, unranked_row
from replays.archive.overrides import overrides
from replays.archive.stream import check_stream
from tests.domain.tournament.event import Event


def ranked(players=6, **settings):
    """After a round robin in which the lower number always won."""
    return Event(players, format="round_robin", **settings).play(players - 1)


def seeded(players=6, top=4, third_place=False, **settings):
    event = ranked(players, **settings)
    event.do(do.StartPlayOff(top, third_place))
    return event


def places(event):
    assert standings(check_stream(event.records).state) == standings(event.state)
    return {row.player: row.place for row in standings(event.state)}


def met(event):
    return [set(table) for table in event.tables()]


def wins(event, winner, loser, round=None):
    """Sets the result of their game of this round, or of their first."""
    rounds = event.state.rounds if round is None else [event.state.rounds[round - 1]]
    at, table = next((r.number, t) for r in rounds for t in r.tables if set(t.players) == {winner, loser})
    event.do(do.EnterResult(at, table.number, (1, 2) if table.players[0] == winner else (2, 1)))


def upsets(player):
    return player


def test_the_play_off_gives_the_first_places_and_leaves_the_points():
    event = seeded(third_place=True)
    before = {row.player: (row.points, row.tie_breaks) for row in standings(event.state)}
    assert last_round(event.state) == 7
    event.play(strength=upsets)
    assert met(event) == [{1, 4}, {2, 3}]
    assert [event.state.format.is_eliminated(event.state, each) for each in (1, 4, 5)] == [False, False, True]
    event.play(strength=upsets)
    assert met(event) == [{3, 4}, {1, 2}]
    assert places(event) == {4: 1, 3: 2, 2: 3, 1: 4, 5: 5, 6: 6}
    rows = standings(event.state)
    assert {row.player: (row.points, row.tie_breaks) for row in rows} == before
    assert [(row.seed, row.prize) for row in rows[:5]] == [(4, 1), (3, 2), (2, 3), (1, None), (None, None)]
    assert unranked_row(event.state, 4).points == 2
    assert event.refusal(do.StartRound(8)) == "no_more_rounds"


def test_semi_finalists_share_third_place_and_earlier_losers_keep_their_order():
    event = seeded(8, top=8).play(3, strength=upsets)
    assert places(event) == {8: 1, 7: 2, 5: 3, 6: 3, 1: 5, 2: 6, 3: 7, 4: 8}
    event.do(do.BreakTie((6, 5), "play_off"))
    assert (places(event)[6], places(event)[5]) == (3, 4)


@pytest.mark.parametrize("top", range(2, 9))
@pytest.mark.parametrize("third_place", [False, True])
def test_any_number_goes_on_and_the_favourites_keep_their_places(top, third_place):
    event = seeded(6, top, third_place)
    event.play(last_round(event.state) - event.round)
    shared = top > 3 and not third_place
    assert places(event) == {1: 1, 2: 2, 3: 3, 4: 3 if shared else 4, 5: 5, 6: 6}


def test_a_tie_at_the_cut_is_broken_first_and_its_order_lasts():
    event = Event(8, rounds=1, tie_breaks=()).play()
    assert event.refusal(do.StartPlayOff(2)) == "tie_at_the_cut"
    event.do(do.BreakTie((4, 3, 2, 1), "play_off"))
    event.do(do.StartPlayOff(2))
    event.play()
    assert places(event) == {3: 1, 4: 2, 2: 3, 1: 4, 5: 5, 6: 5, 7: 5, 8: 5}
    assert overrides(event.state, event.records)["play-offs"] == 1
    assert event.refusal(do.CancelPlayOff()) == event.refusal(do.StartPlayOff(4)) == "play_off_begun"
    event.do(do.TakeBackRound(2))
    assert event.refusal(do.TakeBackRound(1)) == "play_off_seeded"
    assert event.refusal(do.ChangeSettings(replace(event.state.settings, rounds=2))) == "play_off_seeded"
    event.do(do.CancelPlayOff())
    assert list(places(event))[:4] == [4, 3, 2, 1]


def test_whoever_has_left_is_passed_over_and_whoever_leaves_later_forfeits():
    event = seeded()
    assert event.do(do.StartPlayOff(4)) == []
    event.do(do.Withdraw(2))
    event.do(do.StartPlayOff(4))
    assert (event.state.play_off.seeds, event.state.play_off.passed_over) == ((1, 3, 4, 5), (2,))
    event.do(do.Withdraw(3))
    event.play(2)
    assert places(event) == {1: 1, 4: 2, 5: 3, 3: 4, 2: 5, 6: 6}
    assert not any(row.remark for row in standings(event.state))
    assert event.refusal(event.entries(1)) == "entry_closed"


def test_a_result_that_changes_after_the_seeding_moves_no_seed_and_is_shown():
    event = seeded().play()
    wins(event, 5, 4)
    assert event.state.play_off.seeds == (1, 2, 3, 4)
    assert {row.player: row.remark for row in standings(event.state) if row.remark} == {5: "missed_play_off"}
    assert overrides(event.state, event.records)["players above the cut by a later change"] == 1
    event.do(do.TakeBackRound(6))
    event.do(do.StartPlayOff(4))
    assert event.state.play_off.seeds == (1, 2, 3, 5)


def test_a_seed_who_drops_far_makes_room_for_one():
    event = seeded(top=2)
    for winner in (3, 4, 5):
        wins(event, winner, 2)
    assert [row.player for row in standings(event.state) if row.remark == "missed_play_off"] == [3]


def any_mishap(event, dice):
    round = dice.choice(event.state.rounds)
    table, player = dice.choice(round.tables), dice.randint(1, len(event.state.players))
    places = tuple(dice.randint(1, 2) for _ in table.players)
    return dice.choice(
        [
            do.EnterResult(round.number, table.number, places),
            do.EnterResult(round.number, table.number, absent=dice.choice([(1,), (2,), (1, 2)])),
            do.Withdraw(player),
            do.Return(player),
            dice.choice([do.Disqualify(player), do.TakeBackRound(event.round)]),
        ]
    )


@pytest.mark.slow
@pytest.mark.parametrize("table_size", [2, 3, 4])
def test_no_mishap_around_the_cut_spoils_the_final_ranking(table_size):
    for seed in range(8):
        dice = random.Random(seed)
        event = Event(dice.randint(5, 11), str(seed), rounds=2, table_size=table_size).play(2)
        top = dice.randint(2, 8)
        if tied := qualifiers(event.state, top).tied:
            event.do(do.BreakTie(tied, "lot"))
        event.do(do.StartPlayOff(top, third_place=seed % 3 > 0))
        for _ in range(8):
            with suppress(Refusal):
                event.do(any_mishap(event, dice))
            while question := next(event.state.format.questions(event.state), None):
                event.do(
                    do.SettleBracket(question.round, question.table, dice.choice(["keep", "seat_again"]))
                )
            event.finish(dict(enumerate(dice.choices(range(3), k=12))).get)
            with suppress(Refusal):
                event.start()
        event.finish()

        state, rows = event.state, [row for row in standings(event.state) if row.place]
        assert places(event) and rows == sorted(rows, key=lambda row: (not row.seed, row.place)), seed
        earlier = {row.player: row.points for row in standings(state.before_play_off)}
        assert all(row.points == earlier[row.player] for row in rows), seed
        for round in state.rounds[2:]:
            seated = [player for table in round.tables for player in table.players]
            assert len(set(seated)) == len(seated) and set(seated) <= set(state.play_off.seeds), seed
        final = state.rounds[-1].tables[0] if event.round == last_round(state) else None
        champion = final and state.format.advances(state, event.round, final)
        if champion and state.player(champion).status != "disqualified":
            assert [row.player for row in rows if row.place == 1] == [champion], seed


def test_a_draw_is_played_again_only_in_the_play_off_and_then_the_higher_seed_goes_on():
    event = Event(2, rounds=1, drawn_game="replay")
    event.start()
    event.ends("cup-1", (1, 2) if event.tables() == [(2, 1)] else (2, 1))
    event.do(do.StartPlayOff(2))
    event.ends("cup-1", (1, 1), ruled=True, ruling=101)
    assert event.state.between_rounds
    event.start()
    for game in ("cup-2", "cup-3", "cup-4"):
        event.ends(game, (1, 1))
    assert places(event) == {2: 1, 1: 2}


@pytest.mark.parametrize(("choice", "tables"), [("seat_again", [{4, 2}, {1, 3}]), ("keep", [{1, 2}, {4, 3}])])
def test_the_game_for_third_place_follows_a_changed_semi_final(choice, tables):
    event = seeded(third_place=True).play(2)
    wins(event, 4, 1, round=6)
    event.do(do.SettleBracket(6, 1, choice))
    assert met(event) == tables
    event.finish()
    assert sorted(places(event).values()) == [1, 2, 3, 4, 5, 6]


def test_the_game_for_third_place_follows_a_semi_final_that_was_seated_again():
    event = seeded(top=6, third_place=True).play(3)
    wins(event, 5, 4, round=6)
    event.do(do.SettleBracket(6, 2, "seat_again"))
    wins(event, 1, 5, round=7)
    assert met(event) == [{1, 2}, {5, 3}]


def test_absent_finalists_leave_the_first_place_empty():
    event = seeded(third_place=True).play()
    event.start()
    event.do(do.EnterResult(7, 1, absent=(1, 2)))
    event.finish()
    assert list(places(event).values())[:3] == [2, 2, 3]
    event.do(do.BreakTie((2, 1), "play_off"))
    assert list(places(event).items())[:3] == [(2, 1), (1, 2), (3, 3)]


def test_an_announced_play_off_is_waited_for():
    event = ranked(4, round_start="after_previous", play_off=PlayOffPlan(2))
    assert next_due(event.state) is None
    finish = estimated_finish(event.state, 0)
    event.do(do.StartPlayOff(2))
    assert estimated_finish(event.state, 0) == finish > 0
    assert next_due(event.state) is None
    event.play()
    assert next_due(event.state).command == do.Close()
    assert "knockouts not as announced" not in overrides(event.state, event.records)
    unannounced = seeded()
    assert overrides(unannounced.state, unannounced.records)["knockouts not as announced"] == 1


def test_where_there_can_be_no_play_off():
    assert Event(4).refusal(do.StartPlayOff(2)) == "no_standings_yet"
    assert Event(4, format="knockout").play().refusal(do.StartPlayOff(2)) == "already_a_knockout"
    running = Event(4)
    running.start()
    assert running.refusal(do.StartPlayOff(2)) == "games_running"
    old = Event(4, version=1).play()
    announced = do.ChangeSettings(replace(old.state.settings, play_off=PlayOffPlan(2)))
    assert old.refusal(do.StartPlayOff(2)) == old.refusal(announced) == "not_in_regulations"
    with pytest.raises(Refusal, match="no sections"):
        create("cup", "seed", False, Settings(), 1, section=Section("all", 1, "5–6"))


def test_schools_add_up_their_best_of_each_section_whoever_wins_the_play_off():
    juniors = seeded(4, clubs="ABBA", club_best=1).play(2, strength=upsets)
    seniors = ranked(4, clubs="BCCA", club_best=1)
    assert [(each.club, each.points) for each in club_standings(standings(juniors.state), 1)] == [
        ("A", 3),
        ("B", 2),
    ]
    table = school_table((each.state, standings(each.state)) for each in (juniors, seniors))
    assert [(row.place, row.club, row.points, [part.points for part in row.parts]) for row in table] == [
        (1, "B", 5, [2, 3]),
        (2, "A", 3, [3, 0]),
        (3, "C", 2, [2]),
    ]
