"""S4's search takes short cuts. Here it meets a search that takes none, and decks chosen to slow it."""

from functools import cache
from random import Random

import pytest

from domain.cards import kind_of
from domain.commands import LayTile
from domain.events import TilePutUnder
from domain.geometry import half_turned
from domain.limits import MAX_LAYOUTS_TRIED
from domain.refusal import Refusal
from domain.rules.terrain import Masonry, can_all_be_laid
from tests.domain.kit import club_game

SIDES = {"N": (0, -1, "S"), "E": (1, 0, "W"), "S": (0, 1, "N"), "W": (-1, 0, "E")}
TIGHT_CARDS = ["N", "E", "S", "W", "NS", "EW", "NS", "EW", "NE", "ES", "SW", "NW", "NES", "ESW", "NESW"]


def placements(layout, card):
    turned = "".join(side for side in SIDES if SIDES[side][2] in card)
    laid = dict(layout)
    for (x, y), exits in layout:
        for side in exits:
            dx, dy, facing_back = SIDES[side]
            for lying in {card, turned}:
                if (x + dx, y + dy) not in laid and facing_back in lying:
                    yield (x + dx, y + dy), lying


@cache
def all_fit(layout, cards):
    return not cards or any(
        all_fit(layout | {placement}, cards[:index] + cards[index + 1 :])
        for index, card in enumerate(cards)
        for placement in placements(layout, card)
    )


@pytest.fixture(autouse=True)
def forget_layouts():
    yield
    all_fit.cache_clear()


def on_the_table(game):
    layout = frozenset((tile.at, tile.exits) for tile in game.view().tiles)
    cards = [game.state.box.terrain[kind_of(card)].exits for card in game.state.decks["terrain"]]
    return layout, game.view().drawn_tile.exits, tuple(sorted(cards))


def tight_game(random):
    while True:
        try:
            return club_game(*random.choices(TIGHT_CARDS, k=9))
        except Refusal:
            continue


def test_s4_the_legal_places_are_those_that_brute_force_finds():
    random, places_ruled_out, cards_put_under = Random("club decks"), 0, 0
    for _ in range(200):
        game = tight_game(random)
        while game.state.ask == "tile":
            layout, card, cards_left = on_the_table(game)
            if len(layout) >= 3:
                joining = set(placements(layout, card))
                fitting = [
                    (at, exits) for at, exits in joining if all_fit(layout | {(at, exits)}, cards_left)
                ]
                assert set(game.legal()) == {LayTile(at, exits != card) for at, exits in fitting}
                places_ruled_out += len(joining) - len(fitting)
            game.say(game.state.waiting[0], random.choice(game.legal()))
            cards_put_under += len(game.saw(TilePutUnder))
        assert len(game.view().tiles) == 9
    assert places_ruled_out > 20 and cards_put_under > 20


def test_s4_a_deck_is_accepted_exactly_when_brute_force_lays_it():
    random, verdicts = Random("small decks"), []
    for _ in range(150):
        cards = tuple(random.choices(TIGHT_CARDS, k=6))
        starts = [(frozenset({((0, 0), card)}), cards[:i] + cards[i + 1 :]) for i, card in enumerate(cards)]
        verdicts.append(can_all_be_laid(cards))
        assert verdicts[-1] == any(all_fit(*start) for start in starts), cards
    assert 20 < sum(verdicts) < 130


# The costliest that a hill climb over decks and orders found: many layouts, and barely enough doors.
@pytest.mark.parametrize(
    "deck",
    [
        "NEW ES N NEW NEW N N EW EW",
        "NEW ES S ESW NEW N S EW EW",
        "NEW EW N N NEW N ES EW NEW",
        "NE NW SW ES NES N E NS EW",
    ],
)
def test_s4_no_question_of_a_hostile_deck_costs_more_than_the_check_of_a_box_may(deck):
    random, game = Random(deck), club_game(*deck.split())
    while game.state.ask == "tile":
        layout, card, cards_left = on_the_table(game)
        masonry = Masonry(dict(layout), cards_left, MAX_LAYOUTS_TRIED)
        fitting = [
            LayTile(at, turned)
            for at, turned in masonry.joining_places(card)
            if masonry.leaves_room(at, half_turned(card) if turned else card)
        ]
        assert fitting == game.legal()
        game.say(game.state.waiting[0], random.choice(fitting))
