"""Each draw is worked out here as anyone can: with a hash function and nothing else."""

import json
from hashlib import sha256

import msgspec
import pytest

from domain.commands import Default, LayTile, Pass
from domain.events import CommandAccepted, Consequence, DeckShuffled, LineStarted, Passed, QuestionAsked
from tests.domain.kit import given, new_game

SEED = "жребий"


def hashed(text):
    return sha256(text.encode("utf-8")).hexdigest()


def shuffles(game):
    return {event.deck: list(event.cards) for event in game.events if isinstance(event, DeckShuffled)}


@pytest.mark.parametrize("deck", ["terrain", "event", "luck", "barrel"])
def test_d1_a_shuffle_sorts_the_cards_by_their_hashes(deck):
    cards = shuffles(new_game(seed=SEED))[deck]
    assert cards == sorted(cards, key=lambda card: hashed(f"{SEED}/{deck}/1/{card}"))


def test_d1_a_cards_id_is_its_kind_and_its_copy_number():
    assert sorted(shuffles(new_game())["barrel"]) == [
        "bomb#1",
        "bomb#2",
        "splinters#1",
        "splinters#2",
        "tools#1",
    ]


def test_d1_stacking_pulls_out_the_topmost_card_of_each_kind_and_leaves_the_rest_in_order():
    plain = shuffles(new_game())["event"]
    stacked = shuffles(new_game(decks={"event": ["rock", "thief", "rock"]}))["event"]
    rocks = [card for card in plain if card.startswith("rock")]
    assert stacked[:3] == [rocks[0], "thief#1", rocks[1]]
    assert stacked[3:] == [card for card in plain if card not in stacked[:3]]


def test_d1_only_the_first_shuffle_is_stacked():
    def second_shuffle(stack):
        game = given("| 1>   K  | <2 |", box={"event": {"rock": 1, "greed": 1}}, event=stack)
        return (
            game.when(seat1="forward / back / forward / back")
            .when(seat1="forward")
            .saw(DeckShuffled)[0]
            .cards
        )

    assert second_shuffle(["rock"]) == second_shuffle(["greed"])


def test_d1_the_barrels_of_a_position_take_their_cards_in_the_order_listed():
    game = given("| 1>   B    B    <2 |", barrel=["tools", "bomb"])
    assert [token.card for token in game.view("all").tokens] == ["tools", "bomb"]


def test_d2_questions_count_from_one_and_a_rounds_programs_share_a_number():
    game = new_game(tokens=0).skip_to("program")
    asked = [(event.turn, event.seats) for event in game.events if isinstance(event, QuestionAsked)]
    assert [turn for turn, _ in asked] == list(range(1, 15))
    assert asked[-1] == (14, (1, 2))
    assert game.say(2, Default()).view().turn == 14


def test_d2_a_question_is_asked_even_if_it_has_only_one_answer():
    game = new_game(decks={"terrain": ["cross"]})
    assert (game.asked, game.legal()) == ([(1, "tile")], [LayTile((0, 0))])


def test_d2_a_command_for_another_turn_or_from_another_seat_is_refused():
    game = new_game()
    assert game.refusal(1, Default(turn=2)).code == "stale_turn"
    assert game.refusal(2, Default()).code == "not_asked"
    assert game.say(1, Default(turn=1)).view().turn == 2


def test_d3_the_default_program_is_idle():
    game = given("| 1>   <2 |").say(1, Default())
    assert game.player(1).program == ()
    assert (game.say(2, Default()).saw(LineStarted), game.view().round) == ([], 2)


def test_d3_the_default_passes_at_the_chest_and_the_market():
    game = given("| 1>   K$ | <2 |", event=["market"]).when(seat1="forward")
    assert [game.say(1, Default()).saw(Passed)[0].ask for _ in range(2)] == ["chest", "market"]


def drawn_by_lot(game):
    def ticket(command):
        text = json.dumps(msgspec.to_builtins(command), sort_keys=True, separators=(",", ":"))
        return hashed(f"{SEED}/lot/{game.view().turn}/{text}")

    return min(game.legal(), key=ticket)


def at_question(ask):
    if ask in ("thief", "knight card"):
        game = given("| 1>   K                 | <2 |", event=[ask.split()[0]], seed=SEED)
        return game.when(seat1="forward", seat2="wait / left / right / left")
    return new_game(["spear", None], seed=SEED).say(1, Default()).skip_to(ask)


@pytest.mark.parametrize("ask", ["tile", "golem", "knight", "token", "thief", "knight card"])
def test_d3_otherwise_it_is_the_legal_command_with_the_smallest_hash(ask):
    by_default, by_hand = at_question(ask), at_question(ask)
    seat = by_hand.state.waiting[0]
    assert len(by_hand.legal()) > 1
    assert by_default.say(seat, Default()).saw(Consequence) == by_hand.say(seat, drawn_by_lot(by_hand)).saw(
        Consequence
    )


def test_d3_the_lot_hashes_every_field_of_a_command():
    assert msgspec.to_builtins(LayTile((1, 0))) == {"type": "lay_tile", "at": (1, 0), "turned": False}
    assert set(msgspec.to_builtins(at_question("golem").legal()[0])) == {"type", "at", "facing", "golem"}
    assert Pass() in at_question("token").legal()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_d4_a_quick_set_up_is_the_default_to_every_question_each_with_its_turn(players):
    quick, slow = new_game(players, setup="quick"), new_game(players).skip_to("program")
    assert quick.events[1:] == [event for event in slow.events[1:] if not isinstance(event, CommandAccepted)]
    assert quick.view().turn == slow.view().turn > 9
