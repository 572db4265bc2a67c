from hashlib import sha256

import pytest

from domain.commands import Default, Pass, Swap
from domain.events import CardDrawn
from projections.view import view_of
from replays.files import write_records
from server.bots import choose
from server.bots.engine import positions
from server.bots.engine.positions import Positions
from server.bots.imagination import seen_world
from server.bots.routes import Routes
from tests.domain.kit import given, new_game, program
from tests.server.bots.test_bots import match, results

SEEDS = "abcdef"


def answer(game, seed="a", seat=1):
    return choose("master", game.view(seat), seat, seed)


def test_it_mixes_its_programs():
    game = given("| 1>             <2 |", luck=["loop2"])
    assert len({answer(game, seed) for seed in SEEDS}) >= 3


def test_it_takes_a_win_that_is_there():
    game = given("| 1>   2> |", luck=["loop2"])
    assert game.say(1, answer(game)).when(seat2="left / left / attack / attack").state.places == (1, 2)


@pytest.mark.parametrize(
    ("deck", "walks_in"), [({"paper": 9, "rock": 1}, True), ({"paper": 1, "rock": 9}, False)]
)
def test_it_meets_a_knight_only_if_the_clubs_deck_makes_that_worth_it(deck, walks_in):
    """With one line in the last round, the only way to beat the Knight behind it is to step back."""
    box = {"event": deck, "golems": {"sword": {"lines": 1}}}
    game = given("| K    1> | <2 |", luck=["none"], box=box, rounds=1, tie_break="knights")
    assert (answer(game) == program("back")) == walks_in


def test_it_counts_the_cards_that_have_left_the_deck():
    box = {"event": {"rock": 1, "paper": 1}}
    game = given("| 1>   K  | <2 |", event=["rock"], box=box, luck=["none", "none"]).when(
        seat1="forward / back"
    )
    assert [drawn.card for drawn in game.saw(CardDrawn)] == ["rock"]
    view = game.view(1)
    assert (view.decks, view.discards) == ({"event": box["event"]}, ["rock"])
    imagined = Positions(seen_world(view), Routes(view))
    [(after, odds)] = imagined.play(((imagined.start, 1.0),), [(("forward",),), ()])
    assert (after.state.player(1).knights_beaten, odds) == (1, 1)


@pytest.mark.parametrize(("reading", "ends_at"), [("stay", (0, 0)), ("swap", (1, 0))])
def test_it_imagines_by_the_games_own_readings(reading, ends_at):
    view = given("| 1>   <2 |", head_on=reading).view(1)
    imagined = Positions(seen_world(view), Routes(view))
    [(after, _)] = imagined.play(((imagined.start, 1.0),), [(("forward",),)] * 2)
    assert after.state.player(1).at == ends_at


def test_no_secret_changes_its_program():
    def its_program(seed, barrel, event, rivals_program):
        game = given("| 1>   B    K    <2 |", seed=seed, barrel=[barrel], event=[event], luck=["none"])
        return answer(game.say(2, program(rivals_program)))

    one = its_program("a", "bomb", "rock", "forward / attack / attack / wait")
    assert one == its_program("b", "tools", "paper", "defend / left / right / defend")


def test_an_imagined_line_has_the_odds_of_the_deck_and_of_the_barrels():
    game = given("| K    1>   B  | <2 |", luck=["none"])
    imagined = Positions(game.state, Routes(view_of(game.state)))

    def odds_of_damage(card):
        outcomes = imagined.play(((imagined.start, 1.0),), [((card,),), ()])
        return sum(odds for position, odds in outcomes if position.state.player(1).damage)

    assert odds_of_damage("back") == pytest.approx(20 / 38)
    assert odds_of_damage("attack") == pytest.approx(2 / 5)


def test_at_the_chest_it_swaps_in_a_strike_or_keeps_a_win():
    assert isinstance(
        answer(given("| 1>   $    2> |", luck=["none"]).when(seat1="forward / wait / left / right")), Swap
    )
    assert answer(given("| 1>   $    2> |").when(seat1="forward / attack / attack / wait")) == Pass()


@pytest.mark.slow
def test_its_work_is_bounded_in_the_largest_game(monkeypatch):
    tiles = [{"at": [x, y], "exits": "NESW", "chest": True} for x in range(8) for y in range(8)]
    golems = [{"at": [2 * n, 2 * n], "facing": "E"} for n in range(4)]
    game = new_game(
        ["sword"] * 4,
        box={"golems": {"sword": {"lines": 12, "lives": 1000, "reach": 1000}}},
        position={"tiles": tiles, "golems": golems, "knights": [[2 * n + 1, 2 * n] for n in range(4)]},
        decks={"luck": ["subroutine"]},
    )
    lines_run, run_line = [], positions.run_line
    monkeypatch.setattr(positions, "run_line", lambda table: lines_run.append(run_line(table)))
    game.say(1, answer(game))
    assert 0 < len(lines_run) < 20_000


@pytest.mark.slow
def test_it_goes_after_a_rival_who_never_moves():
    for seed in SEEDS:
        game = new_game(["spear"] * 2, seed=seed, setup="quick", rounds=5)
        while not game.state.over:
            seat = game.state.waiting[0]
            game.say(seat, answer(game, seed) if seat == 1 else Default())
        assert game.state.places == (1, 2)


@pytest.mark.slow
def test_it_beats_the_hunter():
    tally = results("master", "hunter", range(8))
    assert tally[1, 2] >= 0.65 * (tally[1, 2] + tally[2, 1]) > 0


@pytest.mark.slow
def test_a_seed_gives_the_same_game_on_every_machine():
    assert (
        sha256(write_records(match(7, "master", "master").records())).hexdigest()[:16] == "787090e8cb23962a"
    )
