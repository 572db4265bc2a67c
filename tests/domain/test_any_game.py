"""What holds in every game, tried on seeded random ones."""

from itertools import accumulate, islice, product

import pytest

from domain import commands as c
from domain.cards import ACTION_CARDS, ACTIONS_AFTER_BONUS, kind_of
from domain.decide import decide
from domain.events import (
    BarrelBroken,
    ChestEntered,
    Consequence,
    GameEnded,
    GolemBlocked,
    GolemMoved,
    KnightPlaced,
    KnightRepelled,
    KnightStunned,
    RoundStarted,
)
from domain.evolve import evolve, fold
from domain.geometry import neighbour
from domain.refusal import Refusal
from projections.rulebook import rules
from replays.history import state_after
from replays.verify import verify
from tests.domain.random_games import GOLEMS, each_question, random_game

GAMES = 400
# The set-up, then fourteen rounds in which four Golems each take 15 steps on to a chest with a Knight.
MOST_QUESTIONS = 30 + 14 * (4 + 4 * 15 * 2)


@pytest.fixture(scope="module")
def games():
    return [random_game(seed) for seed in range(GAMES)]


def each_state(game):
    created, *later = game.events
    return accumulate(later, evolve, initial=fold([created]))


def test_the_games_tried_reach_every_kind_of_event(games):
    assert {type(event) for game in games for event in game.events} >= set(Consequence.__subclasses__())


def test_a_game_always_ends_once_and_places_everyone():
    for seed in range(GAMES, GAMES + 100):
        *_, game = islice(each_question(seed), MOST_QUESTIONS)
        assert [event for event in game.events if isinstance(event, GameEnded)] == game.events[-1:], seed
        places = game.state.places
        assert all(place == 1 + sum(other < place for other in places) for place in places), seed
        assert game.state.round <= game.state.options.rounds and not game.state.waiting, seed


def test_every_consequence_names_a_rule_of_the_rulebook(games):
    named = {event.rule for game in games for event in game.events if isinstance(event, Consequence)}
    assert named <= set(rules("en"))


def test_knights_are_conserved(games):
    for game in games:
        gone = 0
        for event, state in zip(game.events, each_state(game), strict=True):
            gone += isinstance(event, KnightStunned) and state.options.stunned_knights == "gone"
            gone += isinstance(event, KnightRepelled) and state.options.repelled_knights == "gone"
            assert state.supply >= 0
            assert len(set(state.knights)) + state.supply + gone == 4


def under(games, **reading):
    [(name, value)] = reading.items()
    return [game for game in games if getattr(game.state.options, name) == value]


def all_of(game, kind):
    return [event for event in game.events if isinstance(event, kind)]


def test_with_all_knights_at_the_start_a_whole_set_up_places_four(games):
    set_up = [game for game in under(games, knights_at_start="all") if "position" not in game.state.arranged]
    placed = {
        sum(each.rule == "S6" for each in all_of(game, KnightPlaced)) for game in set_up if game.state.round
    }
    assert placed == {4}


def test_golems_that_may_swap_are_never_stopped_head_on_and_swap_in_pairs(games):
    swaps = 0
    for game in under(games, head_on="swap"):
        assert not any(blocked.reason == "head_on" for blocked in all_of(game, GolemBlocked))
        moves = [move for move in all_of(game, GolemMoved) if move.swapped_with]
        for one, other in zip(moves[::2], moves[1::2], strict=True):
            assert (one.swapped_with, one.origin, one.to) == (other.seat, other.to, other.origin)
            swaps += 1
    assert swaps


def test_a_chest_that_opens_once_is_spent_by_those_who_entered_it(games):
    assert any(getattr(event, "reason", "") == "chest_spent" for game in games for event in game.events)
    for game in under(games, chest="once"):
        entered = sorted(entry.seat for entry in all_of(game, ChestEntered))
        assert entered == [player.seat for player in game.view().players if player.chest_spent]


def test_a_stun_that_must_be_adjacent_is(games):
    assert any(getattr(event, "reason", "") == "knight_too_far" for game in games for event in game.events)
    for game in under(games, stun_reach="adjacent"):
        for event, state in zip(game.events, each_state(game), strict=True):
            if isinstance(event, KnightStunned):
                assert {neighbour(*state.player(seat).stance) for seat in event.by} == {event.at}


def test_event_cards_are_conserved(games):
    for game in games:
        box = sorted(game.state.box.cards("event"))
        for state in each_state(game):
            if "event" in state.decks:
                drawn = [due.card for due in state.unsettled if due.card]
                assert sorted([*state.decks["event"], *drawn, *state.discards]) == box


def test_luck_barrel_and_terrain_cards_are_conserved(games):
    for game in games:
        state = game.state
        turned_up = {
            "luck": [event.bonus or "none" for event in game.events if isinstance(event, RoundStarted)],
            "barrel": [event.card for event in game.events if isinstance(event, BarrelBroken)]
            + [token.card for token in state.tokens.values() if token.card],
        }
        for deck, kinds in turned_up.items():
            assert sorted([*kinds, *map(kind_of, state.decks[deck])]) == sorted(
                map(kind_of, state.box.cards(deck))
            )
        for moment in each_state(game):
            if "terrain" in moment.decks and not moment.over:
                assert len(moment.decks["terrain"]) + bool(moment.drawn_tile) + len(moment.tiles) == 9


def test_no_program_ever_holds_more_cards_than_its_player_has(games):
    programs = {p.program for game in games for state in each_state(game) for p in state.players if p.program}
    for program in programs:
        cards = [card for line in program for card in line]
        assert all(cards.count(card) <= held for card, held in ACTION_CARDS.items()), program


def test_between_commands_the_pieces_stand_where_they_may():
    for seed in range(100):
        for game in each_question(seed):
            state, golems = game.state, [player for player in game.state.players if player.at]
            solid = [*(golem.at for golem in golems), *state.tokens]
            assert len(set(solid)) == len(solid) and {*solid, *state.knights} <= set(state.tiles), seed
            assert all(state.tokens[at].kind == "logic" for at in state.knights if at in state.tokens), seed
            assert all(0 <= golem.damage < state.golem_type(golem).lives for golem in golems), seed


def test_the_state_folded_from_the_records_is_the_live_state(games):
    for game in games[:60]:
        records = game.records()
        assert state_after(records) == verify(records).state == game.state


def test_so_it_is_at_every_question():
    for seed in range(15):
        live = {game.state.seq: (game.state, game) for game in each_question(seed)}
        records = live[max(live)][1].records()
        assert all(state_after(records[:seq]) == state for seq, (state, _) in live.items()), seed


def conceivable_answers(state):
    """For the open question all that comes near the board, and for the others one of each."""
    near = {(x + dx, y + dy) for x, y in [(0, 0), *state.tiles] for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    places, slots = sorted(near), list(product(range(15), range(5)))
    swaps = (c.Swap(*slot, card) for slot in slots for card in [*ACTION_CARDS, *ACTIONS_AFTER_BONUS])
    answers = {
        ("tile",): (c.LayTile(*fields) for fields in product(places, [False, True])),
        ("golem",): (c.PlaceGolem(*fields) for fields in product(places, "NESW", GOLEMS)),
        ("knight",): map(c.PlaceKnight, places),
        ("token",): (c.PlaceToken(*fields) for fields in product(places, ["barrel", "logic"])),
        ("chest", "market"): swaps,
        ("thief",): (c.Steal(victim, *slot) for victim in range(6) for slot in slots),
    }
    for asks, commands in answers.items():
        yield from commands if state.ask in asks else islice(commands, 1)
    yield c.Pass()


def is_accepted(game, seat, command):
    try:
        decide(game.state, seat, command, game.chance)
    except Refusal:
        return False
    return True


def test_legal_lists_exactly_what_is_accepted():
    asked = set()
    for seed in range(120):
        for game in each_question(seed):
            if game.state.over or game.state.ask == "program":
                continue
            asked.add(game.state.ask)
            seat, legal = game.state.waiting[0], game.legal()
            accepted = {
                answer for answer in conceivable_answers(game.state) if is_accepted(game, seat, answer)
            }
            assert accepted and accepted == set(legal) and len(legal) == len(accepted), seed
            other = seat % len(game.state.players) + 1
            assert not game.view(other).legal and not is_accepted(game, other, legal[0]), seed
    assert asked == {"tile", "golem", "knight", "token", "chest", "market", "thief"}
