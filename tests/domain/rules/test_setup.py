import pytest
from msgspec import UNSET

from domain.commands import Default, LayTile, Pass, PlaceGolem, PlaceKnight, PlaceToken
from domain.events import QuestionAsked, TileDrawn, TilePutUnder, TokenPlaced
from tests.domain.kit import club_game, new_game


def drawing(*cards, players=2):
    return new_game(players, decks={"terrain": list(cards)})


def seats_asked(game, ask):
    return [event.seats[0] for event in game.events if isinstance(event, QuestionAsked) and event.ask == ask]


def test_s1_the_players_lay_the_nine_cards_in_turn():
    game = new_game(4).skip_to("golem")
    assert seats_asked(game, "tile") == [1, 2, 3, 4, 1, 2, 3, 4, 1]
    assert len(game.view().tiles) == 9


def test_s1_the_first_card_goes_to_the_origin():
    game = drawing("cross")
    assert game.legal() == [LayTile((0, 0))]
    assert game.refusal(1, LayTile((1, 0))).rule == "S1"


@pytest.mark.parametrize(("turned", "exits"), [(False, "NES"), (True, "NSW")])
def test_s2_a_card_lies_as_printed_or_half_turned(turned, exits):
    assert drawing("tee-a").say(1, LayTile((0, 0), turned)).view().tiles[0].exits == exits


@pytest.mark.parametrize("card", ["cross", "hall-a", "hall-b"])
def test_s2_a_card_that_looks_the_same_both_ways_is_never_turned(card):
    assert drawing(card).refusal(1, LayTile((0, 0), turned=True)).rule == "S2"


def test_s3_a_later_card_needs_an_empty_place_and_a_passage():
    game = drawing("hall-b", "bend-a").say(1, LayTile((0, 0)))
    assert game.legal() == [LayTile((-1, 0)), LayTile((1, 0), turned=True)]
    for place in [(0, 0), (1, 0), (0, 1), (5, 5)]:
        assert game.refusal(2, LayTile(place)).rule == "S3"


def test_s3_one_passage_is_enough_though_another_side_meets_a_wall():
    game = drawing("cross", "hall-b", "tee-a", "tee-b")
    game.say(1, LayTile((0, 0))).say(2, LayTile((1, 0))).say(1, LayTile((0, -1)))
    assert len(game.say(2, LayTile((1, -1))).view().tiles) == 4


def test_s4_a_card_may_not_close_the_dungeon_while_cards_are_left():
    game = club_game("ES", "SW", "NE", "NW", *["NESW"] * 5)
    game.say(1, LayTile((0, 0))).say(2, LayTile((1, 0))).say(1, LayTile((0, 1)))
    # The fourth bend fits only at [1, 1], where it would close the ring.
    assert [event.card for event in game.saw(TilePutUnder)] == ["card 3"]


def test_s4_nor_leave_only_doors_that_the_cards_left_cannot_use():
    game = club_game("NESW", "NESW", "E", "W", *["EW"] * 5)
    game.say(1, LayTile((0, 0))).say(2, LayTile((1, 0))).say(1, LayTile((-1, 0)))
    assert [event.card for event in game.saw(TilePutUnder)] == ["card 3"]


def test_s4_a_place_that_would_strand_a_card_is_refused_while_another_is_allowed():
    game = club_game("NESW", "E", "NE", *["EW"] * 5, "E").say(1, LayTile((0, 0))).say(2, LayTile((-1, 0)))
    # In the last door of the row, the bend would leave the halls nothing but doors north and south.
    assert game.refusal(1, LayTile((1, 0), turned=True)).rule == "S4"
    assert LayTile((0, 1)) in game.legal()


def test_s4_a_card_with_no_place_goes_under_the_deck_and_the_same_player_draws_again():
    game = drawing("hall-a", "hall-b", "cross").say(1, LayTile((0, 0)))
    assert [(event.seat, event.card) for event in game.saw(TileDrawn)] == [(2, "hall-b"), (2, "cross")]
    assert [event.card for event in game.saw(TilePutUnder)] == ["hall-b"]
    assert game.state.decks["terrain"][-1] == "hall-b#1"
    assert (game.asked, game.view().turn) == ([(2, "tile")], 2)


def test_s5_from_seat_one_each_golem_takes_a_tile_of_its_own_and_faces_any_way():
    game = new_game(3).skip_to("golem")
    assert len(game.legal()) == 9 * 4 * 3
    game.say(1, PlaceGolem((0, 0), "S", "armoured"))
    assert (game.player(1).at, game.player(1).facing, game.player(1).golem) == ((0, 0), "S", "armoured")
    assert game.refusal(2, PlaceGolem((0, 0), "N", "sword")).rule == "S5"
    assert game.refusal(2, PlaceGolem((40, 0), "N", "sword")).rule == "S5"
    assert seats_asked(game.skip_to("knight"), "golem") == [1, 2, 3]


def test_s5_the_player_must_pick_a_type():
    assert new_game().skip_to("golem").refusal(1, PlaceGolem((0, 0), "N")).rule == "S5"


def test_s5_unless_the_game_fixed_it():
    game = new_game(["spear", None]).skip_to("golem")
    assert {command.golem for command in game.legal()} == {"spear"}
    assert game.refusal(1, PlaceGolem((0, 0), "N", "sword")).rule == "S5"
    assert game.say(1, PlaceGolem((0, 0), "N", UNSET)).player(1).golem == "spear"


def test_s6_from_seat_one_each_puts_a_knight_where_no_golem_or_knight_is():
    game = new_game(3).skip_to("knight")
    assert game.refusal(1, PlaceKnight(game.player(2).at)).rule == "S6"
    assert game.refusal(1, Pass()).rule == "S6"
    first = game.legal()[0]
    assert game.say(1, first).refusal(2, first).rule == "S6"
    assert seats_asked(game.skip_to("token"), "knight") == [1, 2, 3]
    assert (len(game.view().knights), game.view().knights_in_supply) == (3, 1)


def test_s7_a_token_goes_where_no_golem_knight_or_token_is():
    game = new_game().skip_to("token")
    free = game.legal()[0].at
    game.say(1, PlaceToken(free, "logic"))
    for taken in [free, game.player(1).at, game.view().knights[0], (40, 0)]:
        assert game.refusal(2, PlaceToken(taken, "barrel")).rule == "S7"


@pytest.mark.parametrize(("tokens", "seats"), [(0, []), (1, [1, 2, 3]), (2, [1, 2, 3, 1, 2, 3])])
def test_s7_it_goes_round_as_often_as_the_option_says_and_a_pass_skips_one_turn(tokens, seats):
    game = new_game(3, tokens=tokens).skip_to("knight")
    while game.view().round == 0:
        game.say(game.state.waiting[0], Pass() if game.state.ask == "token" else Default())
    assert seats_asked(game, "token") == seats


def test_s7_a_barrel_takes_the_top_barrel_card_unseen():
    game = new_game(decks={"barrel": ["tools"]}).skip_to("token")
    game.say(1, PlaceToken(game.legal()[0].at, "barrel"))
    assert game.saw(TokenPlaced)[0].card == "tools"
    assert game.view(1).tokens[0].card is UNSET


def test_s7_nobody_is_asked_when_nothing_can_be_laid():
    game = new_game(4, tokens=2).skip_to("token")
    (only_free_tile,) = {command.at for command in game.legal() if command != Pass()}
    assert game.say(1, PlaceToken(only_free_tile, "barrel")).view().round == 1
