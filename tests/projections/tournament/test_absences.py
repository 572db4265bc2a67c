"""Nobody gains by not playing."""

import random

import pytest

from domain.annotations import Official, ResultEntered, Ruled, SeatArrived, VaultRef
from domain.commands import Resign
from domain.tournament import commands as do
from domain.tournament.schedule import last_round, next_due
from domain.tournament.scoring import totals
from projections.tournament.standings import among, club_standings, may_settle, standings
from replays.archive.stream import check_stream
from replays.archive.verify import verify_archive
from tests.domain.tournament.event import Event


def column(event, name):
    return {row.player: getattr(row, name) for row in standings(event.state)}


def finish_without(event, *away, strength=lambda player: -player):
    for round, table in list(event.state.open_tables()):
        absent = tuple(seat for seat, player in enumerate(table.players, 1) if player in away)
        strengths = [strength(player) for player in table.players]
        places = tuple(1 + sum(other > own for other in strengths) for own in strengths)
        event.do(do.EnterResult(round.number, table.number, places, absent))


def play_without(event, *away, **how):
    event.start()
    finish_without(event, *away, **how)
    return event


@pytest.mark.parametrize("leave", [do.Withdraw, do.Disqualify])
@pytest.mark.parametrize("report_between", [True, False])
def test_two_absent_players_who_both_leave_score_nothing(leave, report_between):
    event = Event(2)
    event.start([(1, 2)])
    event.do(do.Withdraw(1))
    if report_between:
        event.resign("cup-1", seat=1, arrived=())
        assert column(event, "points") == {1: 0, 2: 1}
    event.do(leave(2))
    if not report_between:
        event.resign("cup-1", seat=1, arrived=())
    assert event.state.table(1, 1).result.outcome.absent == (1, 2)
    assert column(event, "points") == {1: 0, 2: 0}
    assert column(event, "prize") == {1: None, 2: None}
    assert verify_archive(event.archive()).state == event.state


@pytest.mark.parametrize(("typed", "points"), [(False, {1: 0, 2: 0}), (True, {1: 0, 2: 1})])
def test_two_who_leave_a_cardboard_table_score_nothing_unless_its_result_was_typed(typed, points):
    event = Event(2, cardboard=True)
    event.start([(1, 2)])
    if typed:
        event.do(do.EnterResult(1, 1, (2, 1)))
    event.do(do.Withdraw(1))
    event.do(do.Withdraw(2))
    assert column(event, "points") == points


@pytest.mark.parametrize(
    ("loser", "winner", "kind", "points"),
    [
        (do.Withdraw(1, came=True), do.Withdraw(2), "played", 1),
        (do.Disqualify(1, came=True), do.Withdraw(2), "played", 1),
        (do.Withdraw(1), do.Withdraw(2, came=True), "forfeit_win", 1),
        (do.Withdraw(1), do.Withdraw(2, after_game=True), "forfeit_win", 1),
        (do.Withdraw(1), do.Withdraw(2, came=False), "forfeit_loss", 0),
        (do.Disqualify(1), do.Withdraw(2), "forfeit_loss", 0),
    ],
)
def test_a_cardboard_winner_who_leaves_loses_only_a_win_to_which_nobody_came(loser, winner, kind, points):
    event = Event(2, cardboard=True)
    event.start([(1, 2)])
    event.do(loser)
    event.do(winner)
    assert (column(event, "rounds")[2][0].kind, column(event, "points")[2]) == (kind, points)
    assert column(event, "prize")[2] == (1 if kind == "played" else None)
    assert verify_archive(event.archive()).state == event.state


def test_a_cardboard_player_who_never_came_gets_no_diploma():
    event = Event(4, format="knockout", cardboard=True)
    event.start()
    event.do(do.Withdraw(4))
    event.finish()
    assert column(event.play(), "prize") == {1: 1, 2: 2, 3: 3, 4: None}


def test_a_winner_who_had_not_opened_the_game_keeps_the_point_if_said_to_have_come():
    event = Event(2)
    event.start([(1, 2)])
    event.resign("cup-1", seat=1, arrived=())
    event.do(do.Withdraw(2, came=True))
    assert column(event, "points") == {1: 0, 2: 1}


def play_on_phones(event, id, away):
    """The absent seats are resigned, and then all but the first of the others."""
    seats = dict(enumerate(event.state.games[id].players, 1))
    present = [seat for seat, player in seats.items() if player not in away]
    game = event.open_game(id, "deal")
    for seat in present:
        game.annotate(SeatArrived(seat))
    for seat in [*(seat for seat in seats if seat not in present), *present[::-1]][:-1]:
        game.give(seat, Resign(), "arbiter")
    event.report(game)
    return game


def rule(event, game, places):
    game.annotate(Ruled(Official("1", "Owl"), "changed", VaultRef("1", "00"), places=places))
    event.report(game)


@pytest.mark.parametrize(
    ("version", "typed", "places", "kind"),
    [
        (2, False, (2, 1, 3), "forfeit_loss"),
        (2, False, (1, 2, 2), "forfeit_loss"),
        (2, False, (1, 3, 2), "played"),
        (2, False, (1, 1, 1), "played"),
        (2, True, (2, 1, 3), "played"),
        (1, False, (2, 1, 3), "played"),
    ],
)
def test_a_ruling_keeps_absent_the_absent_seat_that_it_leaves_last(version, typed, places, kind):
    event = Event(3, table_size=3, version=version)
    event.start([(1, 2, 3)])
    game = play_on_phones(event, "cup-1", away=[3])
    if typed:
        event.do(do.EnterResult(1, 1, (1, 2, 3)))
        game.annotate(ResultEntered((1, 2, 3)))
    rule(event, game, places)
    assert event.state.table(1, 1).result.outcome.places == places
    assert column(event, "rounds")[3][0].kind == kind
    assert (column(event, "prize")[3] is None) == (kind == "forfeit_loss")
    assert check_stream(event.records).state == event.state


def test_a_winner_who_came_keeps_the_point_on_leaving():
    event = Event(2)
    event.start([(1, 2)])
    event.resign("cup-1", seat=1, arrived=(2,))
    event.do(do.Withdraw(2))
    assert column(event, "points") == {1: 0, 2: 1}


@pytest.mark.parametrize(("version", "kind"), [(1, "played"), (2, "forfeit_win")])
def test_a_game_resigned_before_the_opponent_came_was_not_played(version, kind):
    event = Event(2, version=version)
    event.start([(1, 2)])
    event.resign("cup-1", seat=1, arrived=(1,))
    assert column(event, "rounds")[2][0].kind == kind


@pytest.mark.parametrize(("version", "bye", "winners"), [(1, 1, 2), (2, 5, 1)])
def test_the_bye_of_an_event_finished_after_one_round_ranks_below_the_winners(version, bye, winners):
    event = Event(9, version=version).play()
    event.do(do.Close())
    *games, (rested,) = event.tables()
    places = column(event, "place")
    assert (places[rested], {places[min(table)] for table in games}) == (bye, {winners})
    assert column(event, "prize")[rested] is None


def test_no_game_wins_no_prize_in_a_class_or_for_a_club_either():
    event = Event(4, clubs=["Oak", "Oak", "Elm", "Elm"])
    event.start([(1, 2), (3, 4)])
    finish_without(event, 2)
    rows = standings(event.state)
    assert [(row.player, row.place, row.prize, row.remark) for row in rows] == [
        (3, 1, 1, None),
        (1, 2, None, "no_game"),
        (4, 3, 3, None),
        (2, 4, None, "no_game"),
    ]
    assert [(row.place, row.prize) for row in among(rows, club="Oak")] == [(1, None), (2, None)]
    assert [(row.club, row.points, row.prize) for row in club_standings(rows, 3)] == [
        ("Elm", 1, 1),
        ("Oak", 0, None),
    ]


def test_in_a_knockout_not_coming_ranks_below_losing_and_no_game_below_all():
    event = play_without(Event(8, format="knockout"), 8)
    play_without(event, 1, 3)
    event.play()
    assert column(event, "place") == {2: 1, 4: 2, 3: 3, 5: 4, 6: 4, 7: 4, 1: 7, 8: 8}
    event = Event(4, format="knockout").play()
    assert column(play_without(event, 1), "place") == {2: 1, 1: 2, 3: 3, 4: 3}
    event = play_without(Event(8, format="knockout").play(), 3).play()
    assert [column(event, "place")[player] for player in (4, 3, 5)] == [3, 4, 5]


@pytest.mark.parametrize("decision", [do.BreakTie((2, 1), "play_off"), do.EnterResult(2, 1, (2, 1))])
def test_a_final_to_which_nobody_came_has_no_champion_until_the_organiser_decides(decision):
    event = Event(4, format="knockout", round_start="after_previous", clubs=["Oak", "Oak", "Oak", "Elm"])
    play_without(event.play(), 1, 2)
    assert column(event, "place") == column(event, "prize") == {1: 2, 2: 2, 3: 3, 4: 3}
    assert [row.prize for row in among(standings(event.state), club="Oak")] == [2, 2, 3]
    assert next_due(event.state) is None
    event.do(decision)
    assert column(event, "prize") == {2: 1, 1: 2, 3: 3, 4: 3}
    assert next_due(event.state).command == do.Close()


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_absent_finalists_who_are_not_level_can_play_off(order):
    event = play_without(Event(3, format="knockout").play(), 1, 2)
    assert column(event, "place") == {2: 2, 3: 3, 1: 4}
    assert column(event, "absent_finalist") == {1: True, 2: True, 3: False}
    asked = [({1, 2}, "play_off"), ({1, 2}, "lot"), ({2, 3}, "play_off"), (set(), "play_off")]
    assert [may_settle(event.state, *each) for each in asked] == [True, False, False, False]
    event.do(do.BreakTie(order, "play_off"))
    assert column(event, "prize") == {order[0]: 1, order[1]: 2, 3: 3}
    event.do(do.RestoreTie(order))
    assert column(event, "place") == {2: 2, 3: 3, 1: 4}
    released = play_without(Event(3, format="knockout", version=1).play(), 1, 2)
    assert not any(column(released, "absent_finalist").values())


def round_robin_left_after(rounds, version=None):
    """Player 6 beats everyone, starting with 1, and then goes home. Otherwise the lower number wins."""
    event = Event(6, format="round_robin", version=version)
    event.play(rounds, strength=lambda player: -(player % 6))
    event.do(do.Withdraw(6))
    return event.play(5 - rounds)


def test_a_round_robin_leaves_out_the_games_of_one_who_played_fewer_than_half():
    assert column(round_robin_left_after(1, version=1), "points") == {1: 4, 2: 4, 3: 3, 4: 2, 5: 1, 6: 1}
    for rounds in (1, 2):
        event = round_robin_left_after(rounds)
        assert column(event, "points") == {1: 4, 2: 3, 3: 2, 4: 1, 5: 0, 6: 0}
        assert column(event, "place") == {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: None}
        assert column(event, "remark")[6] == "left_out"
        assert [figure.value for figure in column(event, "tie_breaks")[1]] == [None, 4, 6]
    assert column(round_robin_left_after(3), "points")[6] == 3


def test_one_missed_game_early_in_a_round_robin_leaves_nobody_out():
    assert column(play_without(Event(6, format="round_robin"), 6), "place")[6] == 6


def test_rests_give_nothing_when_the_latecomer_is_left_out():
    event = Event(5, format="round_robin").play(3)
    event.enter()
    assert column(event.play(2), "points") == {1: 4, 2: 3, 3: 2, 4: 1, 5: 0, 6: 0}


@pytest.mark.parametrize(("version", "places"), [(1, [1, 1, 3, 3]), (2, [1, 2, 3, 4])])
def test_direct_encounter_is_applied_again_to_those_whom_it_leaves_level(version, places):
    wins = {(1, 2), (1, 3), (2, 3), (2, 4), (3, 4), (4, 1), (1, 5), (2, 6), (3, 5), (3, 6), (4, 5), (4, 6)}
    wins |= {(6, 1), (5, 2), (5, 6)}
    event = Event(6, format="round_robin", tie_breaks=("direct_encounter",), version=version)
    for round in range(1, 6):
        for table, players in enumerate(event.start(), 1):
            event.do(do.EnterResult(round, table, (1, 2) if players in wins else (2, 1)))
    rows = standings(event.state)[:4]
    assert [(row.player, row.points) for row in rows] == [(1, 3), (2, 3), (3, 3), (4, 3)]
    assert [row.tie_breaks[0].value for row in rows] == [2, 2, 1, 1]
    assert [row.place for row in rows] == places


@pytest.mark.parametrize(("table_size", "half"), [(2, 0.5), (3, 1.5)])
def test_a_latecomer_can_be_given_half_a_point_and_lose_it_again(table_size, half):
    event = Event(6, table_size=table_size).play()
    event.enter()
    assert event.refusal(do.GiveHalfPoint(1, 1)) == "round_not_missed"
    assert event.refusal(do.GiveHalfPoint(2, 7)) == "no_such_round"
    event.do(do.GiveHalfPoint(1, 7))
    assert event.do(do.GiveHalfPoint(1, 7)) == []
    assert column(event, "points")[7] == totals(event.state)[7] == half
    assert verify_archive(event.archive()).overrides["half points for missed rounds"] == 1
    event.do(do.GiveHalfPoint(1, 7, given=False))
    assert column(event, "points")[7] == 0


def test_a_half_point_goes_when_the_latecomer_is_seated_and_is_for_a_swiss_of_version_2():
    event = Event(3)
    *_, (rested,) = event.start()
    event.enter()
    event.do(do.GiveHalfPoint(1, 4))
    event.do(do.SeatLatecomers(1, (rested, 4)))
    assert totals(event.state)[4] == 0
    assert Event(3, format="round_robin").play().refusal(do.GiveHalfPoint(1, 1)) == "no_half_points"
    assert Event(3, version=1).play().refusal(do.GiveHalfPoint(1, 1)) == "not_in_regulations"


def leave_cardboard(event, dice, table, away):
    """The absent are withdrawn, and then all but one of the others resign."""
    absent = [player for player in table.players if player in away]
    present = [player for player in table.players if player not in away]
    for player in dice.sample(absent, len(absent)):
        event.do(do.Withdraw(player))
    for player in present[1:]:
        event.do(do.Withdraw(player, came=True))


def rule_on_phones(event, dice, table, away):
    """The arbiter puts those who came in another order."""
    game = play_on_phones(event, table.running_game, away)
    present = [player for player in table.players if player not in away]
    dice.shuffle(present)
    places = [present.index(each) + 1 if each in present else len(present) + 1 for each in table.players]
    rule(event, game, tuple(places))


def event_with_absences(dice, **settings):
    """Also gives the rounds that each player missed, as the room saw it and not as the tables say."""
    players, cardboard = dice.randint(2, 12), dice.random() < 0.5
    clubs = dice.choices("AB", k=players)
    event = Event(players, str(dice.random()), clubs=clubs, rounds=4, cardboard=cardboard, **settings)
    unreliable = [player for player in range(1, players + 1) if dice.random() < 0.4]
    missed = set()
    for _ in range(dice.randint(1, last_round(event.state))):
        if len(event.state.active()) < 2:
            break
        away = {player for player in unreliable if dice.random() < 0.6}
        out = {each.number for each in event.state.players} - set(event.state.active())
        event.start()
        contested = [table for _, table in event.state.open_tables()]
        missed |= {(event.round, each) for table in contested for each in away.intersection(table.players)}
        missed |= {(event.round, each) for each in out}
        for table in contested:
            if cardboard and dice.random() < 0.3:
                leave_cardboard(event, dice, table, away)
            elif not cardboard and dice.random() < 0.1 and not away.issuperset(table.players):
                rule_on_phones(event, dice, table, away)
        finish_without(event, *away, strength=lambda player: dice.randrange(3))
        for player in event.state.active():
            if dice.random() < 0.08:
                event.do(do.Withdraw(player, came=player not in away))
        if event.state.format.open_field and dice.random() < 0.3:
            event.enter()
            event.do(do.GiveHalfPoint(event.round, len(event.state.players)))
    event.do(do.Close())
    return event, missed


def attendance(state, missed):
    """Who has played a game, and who missed the last one that they had. The tables must agree."""
    played, missed_last = set(), {}
    for round in state.rounds:
        for table in round.tables:
            present = [player for player in table.players if (round.number, player) not in missed]
            assert present == [player for player in table.players if not table.was_absent(player)]
            played.update(present if len(present) > 1 else ())
            missed_last |= {player: player not in present for player in table.players}
    return played, missed_last


@pytest.mark.parametrize(
    "settings",
    [{}, {"table_size": 3}, {"table_size": 4}, {"format": "round_robin"}, {"format": "knockout"}],
    ids=str,
)
def test_in_random_events_nobody_gains_by_not_playing(settings):
    compared = 0
    for seed in range(40):
        event, missed = event_with_absences(random.Random(seed), **settings)
        state, rows = event.state, standings(event.state)
        played, missed_last = attendance(state, missed)
        for field in (rows, among(rows, club="A"), among(rows, club="B")):
            for row in field:
                wins = row.player in played and row.place in (1, 2, 3)
                assert row.prize == (row.place if wins else None), seed
        assert all(played.issuperset(club.players) for club in club_standings(rows, 3)), seed
        placed = [row for row in rows if row.place]
        reached = {row.player: sum(1 for _ in state.tables_of(row.player)) for row in placed}
        for one, other in ((one, other) for one in placed for other in placed if one.player in played):
            below = other.player not in played and one.points == other.points
            if state.format.has_bracket:
                same_round = reached[one.player] == reached[other.player]
                below = other.player not in played or (
                    same_round and missed_last[other.player] and not missed_last[one.player]
                )
                assert not (one.place == 1 and missed_last[one.player]), seed
            assert not below or one.place < other.place, seed
            compared += below
        if seed < 3:
            assert check_stream(event.records).state == state
    assert compared


def test_in_random_knockouts_absent_finalists_can_always_play_off():
    not_level = 0
    for seed in range(30):
        dice = random.Random(seed)
        event = Event(dice.randint(2, 9), format="knockout")
        for _ in range(last_round(event.state) - 1):
            play_without(event, dice.choice(event.state.active()))
        (finalists,) = event.start()
        finish_without(event, *finalists)
        assert may_settle(event.state, set(finalists), "play_off"), seed
        not_level += not may_settle(event.state, set(finalists), "lot")
        event.do(do.BreakTie(finalists, "play_off"))
        assert [column(event, "prize")[each] for each in finalists] == [1, 2], seed
    assert not_level
