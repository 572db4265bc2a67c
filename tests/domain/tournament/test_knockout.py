from domain.tournament import commands as do
from domain.tournament.lots import by_lot
from domain.tournament.pairing import knockout
from projections.tournament.standings import standings
from tests.domain.tournament.event import Event


def test_top_seeds_get_the_byes_and_meet_last():
    event = Event(6, format="knockout")
    assert event.play().tables() == [(1,), (4, 5), (2,), (3, 6)]
    assert event.play().tables() == [(1, 4), (2, 3)]
    assert event.play().tables() == [(1, 2)]
    assert [row.place for row in standings(event.state)] == [1, 2, 3, 3, 5, 5]


def test_the_top_seed_does_not_sit_first_three_times_running():
    event = Event(8, format="knockout").play(2, strength=lambda player: {1: 2, 3: 2}.get(player, -player))
    assert event.start() == [(3, 1)]


def winner_of_a_draw(**settings):
    event = Event(2, format="knockout", **settings)
    event.start([(2, 1)])
    event.ends("cup-1", (1, 1))
    return knockout.winner(event.state, 1, event.state.table(1, 1))


def test_a_drawn_game_goes_to_the_higher_seed_or_by_lot():
    assert winner_of_a_draw(drawn_game="higher_seed") == 1
    for seed in "abcdef":
        assert winner_of_a_draw(drawn_game="lot", seed=seed) == by_lot(seed, "draw/1", [1, 2])[0]


def test_a_drawn_game_is_played_again_with_the_seats_swapped():
    event = Event(2, format="knockout", drawn_game="replay")
    event.start()
    event.ends("cup-1", (1, 1))
    assert event.state.games["cup-2"].players == (2, 1)
    event.ends("cup-2", (1, 2))
    assert standings(event.state)[0].player == 2


def test_replays_end_after_three_games_or_at_the_bell():
    event = Event(4, format="knockout", drawn_game="replay")
    event.start()
    for _ in range(3):
        event.ends(event.state.table(1, 1).running_game, (1, 1))
    event.do(do.StopGames(1))
    event.ends("cup-2", (1, 1))
    assert event.start() == [(1, 2)]


def test_nobody_goes_on_from_a_table_where_nobody_came():
    event = Event(4, format="knockout")
    event.start()
    event.do(do.EnterResult(1, 1, absent=(1, 2)))
    event.finish()
    assert event.start() == [(2,)]


def test_a_correction_before_the_next_round_changes_the_bracket_unasked():
    event = Event(4, format="knockout").play()
    event.do(do.EnterResult(1, 1, (2, 1)))
    assert event.start() == [(4, 2)]


def test_a_ruling_that_later_games_depend_on_asks_the_organiser_round_by_round():
    event = Event(8, format="knockout").play(3)
    event.ends("cup-1", (2, 1), ruled=True)
    assert list(knockout.questions(event.state)) == [knockout.BracketQuestion(1, 1, winner=8, advanced=1)]
    assert event.refusal(do.Close()) == "bracket_question"
    event.do(do.SettleBracket(1, 1, "seat_again"))
    assert event.state.table(2, 1).players == (8, 4)
    event.finish()
    event.do(do.SettleBracket(2, 1, "seat_again"))
    event.finish()
    event.do(do.Close())
    assert [row.player for row in standings(event.state)][:2] == [2, 4]


def test_the_organiser_may_keep_the_bracket():
    event = Event(4, format="knockout").play(2)
    event.do(do.EnterResult(1, 1, (2, 1)))
    event.do(do.SettleBracket(1, 1, "keep"))
    event.do(do.Close())
    assert standings(event.state)[0].player == 1


def test_the_bracket_takes_no_latecomer():
    event = Event(3, format="knockout").play()
    assert event.refusal(event.entries(1)) == "entry_closed"


def test_a_game_that_a_ruling_voids_is_played_again_even_during_the_appeals():
    event = Event(2, preset="prize", format="knockout", check_in=False)
    event.start()
    event.ends("cup-1", (2, 1))
    event.do(do.Close())
    event.ends("cup-1", (), ruled=True)
    assert (event.state.phase, event.state.table(1, 1).running_game) == ("playing", "cup-2")


def test_a_bracket_kept_before_a_round_was_taken_back_is_asked_about_again():
    event = Event(4, format="knockout").play(2)
    event.do(do.EnterResult(1, 1, (2, 1)))
    event.do(do.SettleBracket(1, 1, "keep"))
    event.do(do.TakeBackRound(2))
    event.do(do.EnterResult(1, 1, (1, 2)))
    event.start()
    event.do(do.EnterResult(1, 1, (2, 1)))
    assert [question.winner for question in knockout.questions(event.state)] == [4]
