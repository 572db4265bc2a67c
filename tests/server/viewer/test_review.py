import json
from hashlib import sha256
from math import fsum
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner

from domain.commands import HandIn, Resign, Stop
from domain.decide import decide
from domain.events import CardDrawn, GameEnded, RoundStarted
from domain.evolve import fold
from projections.language import LANGUAGES
from replays.files import write_records
from server.bots.routes import Routes
from server.cli import parobots as cli
from server.viewer.review import review_of
from server.viewer.review.luck import luck_of
from server.viewer.review.rounds import rounds_of
from server.viewer.review.slips import slips_of
from server.viewer.review.words import told
from tests.domain.kit import given, new_game, program
from tests.domain.random_games import random_game
from tests.support.games import random_replay
from tests.support.process import parobots

NAMES = ["Fox", "Otter"]
RELEASE = Path(__file__).parents[2] / "release/kept/fa2b1ce"


def reviewed(game):
    return review_of(game.records())


def luck(game):
    return luck_of(rounds_of(game.events), Routes(game.view()))[0]


def slips(game):
    return [(slip.seat, slip.line, slip.kind) for slip in slips_of(game.events) if slip.kind != "idle"]


def test_a_missed_win_is_a_key_moment_and_its_better_program_wins():
    def start():
        return given("| 1>   2> |", luck=["loop2"], rounds=1)

    game = start().when(seat1="left / right / defend / wait", seat2="defend / wait / left / right")
    moment = next(moment for moment in reviewed(game).moments if moment.seat == 1)
    assert (moment.kind, moment.round, moment.reason) == ("mistake", 1, "hits")
    assert moment.loss > 0.3
    assert game.events[moment.seq - 1].command == HandIn(moment.played)
    assert start().say(1, HandIn(moment.better)).when(seat2="defend").state.places == (1, 2)
    words = told(reviewed(game), NAMES, "en")
    assert words.summary[0] == "On the board, first place is shared. The cards favoured nobody."
    assert words.moments[0].title == "Round 1: Fox misses a chance to hit"
    assert words.moments[0].text.endswith("This time it would have won the game on the spot.")


def test_a_strike_at_an_empty_room_is_told_as_a_trap_with_what_it_would_really_have_done():
    def played(mine):
        game = given("| 1>        <2 |", luck=["none"], golems=["sword", "sword"], rounds=2)
        return game.say(1, mine).when(seat2="forward / wait / left / right")

    game = played(program("left / wait / right / back"))
    review = reviewed(game)
    moment = next(moment for moment in review.moments if moment.seat == 1)
    assert moment.reason == "ambush"
    assert moment.gain.dealt == played(HandIn(moment.better)).state.player(2).damage > 0
    assert "could set a trap" in told(review, NAMES, "en").moments[0].title


def test_the_round_that_changed_most_is_named_but_not_one_that_was_given_up():
    def second_round():
        game = given("| 1>        <2 |", golems=["sword", "sword"], box={"luck": {"none": 8}})
        return game.when()

    won = reviewed(second_round().when(seat1="forward / attack / attack"))
    assert (won.swing.round, won.swing.seat, won.swing.after) == (2, 1, 1)
    assert told(won, NAMES, "en").swing.startswith("Round 2 changes the most: Fox goes from a chance of")
    assert reviewed(second_round().say(2, Resign())).swing is None


def test_a_program_is_judged_the_same_whatever_the_rival_played_and_a_lucky_guess_is_called_lucky():
    def moment(rivals_program):
        game = given("| 1>        <2 |", luck=["loop2"], rounds=1)
        game.when(seat1="wait / left / right / loop2 attack", seat2=rivals_program)
        review = reviewed(game)
        index = [moment.seat for moment in review.moments].index(1)
        return review.moments[index], told(review, NAMES, "ru").moments[index]

    (lucky, words), (punished, _) = moment("forward / wait"), moment("forward / loop2 attack")
    assert (lucky.kind, punished.kind) == ("lucky", "mistake")
    assert (lucky.loss, lucky.better) == (punished.loss, punished.better)
    assert (lucky.outcome, punished.outcome) == (1, 0)
    assert words.title == "Раунд 1: Fox удачно угадывает"


def test_no_secret_moves_a_chance():
    def chances(seed, barrel, last_line):
        game = given("| 1>   B    $    K    <2 |", luck=["loop2"], barrel=[barrel], seed=seed)
        game.when(seat1=f"left / right / wait / {last_line}", seat2="left / right / wait / defend")
        return reviewed(game).chances[:4]

    assert chances("a", "bomb", "attack") == chances("b", "tools", "loop2 forward")


def test_the_games_own_box_and_options_move_the_chance():
    def chance(**settings):
        game = given("| 1>             <2 |", golems=["sword", "spear"], luck=["none"], **settings)
        return reviewed(game).chances[0].chances[0]

    assert chance(box={"golems": {"spear": {"lives": 12}}}) < chance() - 0.1
    assert chance(damage=[0, 1], rounds=1) > chance(damage=[0, 1], rounds=8)


def test_with_no_time_left_to_meet_a_game_is_likely_to_end_as_it_stands():
    def chance(rounds, damage):
        drawing = "| 1>" + " " * 43 + "<2 |"
        game = given(drawing, golems=["sword", "spear"], damage=damage, luck=["none"], rounds=rounds)
        return reviewed(game).chances[0].chances[0]

    assert chance(8, [0, 0]) > 0.65 and chance(1, [0, 0]) == pytest.approx(0.5, abs=0.06)
    assert chance(1, [1, 0]) < 0.2


def test_the_luck_of_an_event_card_averages_zero_over_the_deck():
    deck = {"rock": 3, "paper": 2, "dragon": 1, "greed": 1}

    def meeting(card):
        game = given(
            "| 1>   K  | <2 |", event=[card], box={"event": deck, "luck": {"none": 8}}, rounds=2
        ).when(seat1="forward")
        assert len(game.saw(CardDrawn)) == 1
        return luck(game)

    assert meeting("rock") < -0.02 and meeting("paper") > 0.02
    assert fsum(count * meeting(card) for card, count in deck.items()) == pytest.approx(0, abs=1e-9)


def test_and_so_does_that_of_a_barrel_and_of_a_bonus():
    def breaking(card):
        game = given("| 1>   B  | 2> | <3 |", barrel=[card], damage=[1], box={"luck": {"none": 8}})
        return luck(game.when(seat1="attack"))

    assert breaking("tools") > 0 > breaking("bomb")
    assert 2 * breaking("splinters") + 2 * breaking("bomb") + breaking("tools") == pytest.approx(0, abs=1e-9)
    loop, none = (
        luck(given("| 1>   2> |", luck=[card], box={"luck": {"loop2": 2, "none": 6}}))
        for card in ("loop2", "none")
    )
    assert loop > 0.02 and 2 * loop + 6 * none == pytest.approx(0, abs=1e-9)


def test_steps_into_a_wall_and_strikes_at_nothing_are_slips():
    game = given("| 1>        K              <2 |", luck=["none"])
    game.when(seat1="back / attack / forward / attack", seat2="wait / left / attack / right")
    assert slips(game) == [(1, 1, "wall"), (1, 2, "empty_strike"), (2, 3, "empty_strike")]


def test_but_not_a_fair_guess_a_loop_to_the_wall_or_a_golem_thrown_off_its_course():
    assert slips(given("| 1>        <2 |", luck=["none"]).when(seat1="attack")) == []
    assert slips(given("| 1>      | <2 |", luck=["loop3"]).when(seat1="loop3 forward")) == []
    game = given("| 1>        <2 |", luck=["none"])
    assert slips(game.when(seat1="forward / back", seat2="forward / back")) == []


def test_an_unused_bonus_is_a_slip_only_if_it_would_have_won():
    def unused(rivals_program):
        game = given("| 1>   2> |", luck=["loop2"]).when(
            seat1="wait / attack / left / right", seat2=rivals_program
        )
        return [slip.better for slip in slips_of(game.events) if slip.kind == "unused_bonus"]

    assert unused("wait / left / right") == [program("wait / loop2 attack / left / right").lines]
    assert unused("wait / defend") == []


def test_a_game_that_ends_in_its_set_up_has_just_its_result():
    game = new_game()
    assert reviewed(game).chances == [] and told(reviewed(game), NAMES, "en").summary
    review = reviewed(game.say(2, Resign()))
    assert ([point.chances for point in review.chances], review.choices) == ([(1, 0)], (0.5, -0.5))


def test_a_clock_that_runs_out_is_a_slip_each_time_and_a_key_moment_once():
    review = reviewed(given("| 1>   2> |", rounds=3).when().when().when())
    assert [slip.kind for slip in review.slips] == ["idle"] * 6
    assert [moment.kind for moment in review.moments if moment.seat == 1] == ["idle"]


def test_a_resignation_says_what_chance_was_given_up_and_the_others_share_it():
    game = given("| 1> | 2> | 3> | 4> |", luck=["none"]).say(4, Resign())
    review = reviewed(game)
    assert [point.chances for point in review.chances] == [(0.25,) * 4, (0.3333, 0.3333, 0.3333, 0)]
    assert told(review, [*NAMES, "Owl", "Bee"], "en").summary[:2] == [
        "The game was not played to its end, so the review stops where it does.",
        "Round 1: Bee resigns, with a chance of 25% left.",
    ]


def test_a_stopped_game_ends_as_it_stood():
    review = reviewed(given("| 1>        <2 |", damage=[1, 0]).say(None, Stop()))
    assert (review.ending, review.chances[-1].chances) == ("stopped", (0, 1))
    assert told(review, NAMES, "ru").summary[0].startswith("Партию остановили")


def test_a_game_left_at_a_question_in_mid_round_is_rated_there():
    game = given("| 1>   $    2> |", luck=["none"]).when(seat1="forward / attack")
    first, *_, last = reviewed(game).chances
    assert (game.state.ask, last.seq) == ("chest", game.state.seq) and last.chances != first.chances


def test_in_the_last_round_a_lead_grows_surer_line_by_line():
    game = given("| 1>        <2 |", luck=["none"], damage=[0, 1], rounds=1)
    game.when(seat1="wait / defend / defend / back", seat2="wait / defend / defend / back")
    chances = [point.chances[0] for point in reviewed(game).chances]
    assert len(chances) == 5 and chances == sorted(chances) and chances[-2] > 0.85


def test_a_win_that_the_start_gave_is_not_put_down_to_choices():
    game = given("| 1>   2> |", damage=[0, 3], box={"luck": {"none": 8}}).when(seat1="attack")
    summary = told(reviewed(game), NAMES, "en").summary
    assert summary[0] == "Fox comes out ahead, mostly thanks to a better start."


@pytest.mark.slow
@pytest.mark.parametrize("file", [["ruled.jsonl"], ["closed_swiss.zip", "--game", "1.1"]])
def test_the_command_reviews_the_releases_files(file):
    arguments = ["review", str(RELEASE / file[0]), *file[1:], "--json"]
    review = json.loads(CliRunner().invoke(cli, arguments, catch_exceptions=False).stdout)
    assert review["ending"] and review["chances"][-1]["chances"] in ([1, 0], [0, 1], [0.5, 0.5])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_any_game_gets_a_sound_review(seed):
    game = random_game(seed)
    review, names = reviewed(game), [player.name for player in game.state.players]
    marked = {seq for seq, event in enumerate(game.events, 1) if isinstance(event, RoundStarted | GameEnded)}
    assert marked <= {point.seq for point in review.chances}
    assert all(sum(point.chances) == pytest.approx(1, abs=1e-3) for point in review.chances)
    parts = zip(review.start, review.luck, review.choices, strict=True)
    assert list(map(sum, parts)) == pytest.approx(review.chances[-1].chances, abs=1e-3)
    assert len(review.moments) <= 3
    for moment in review.moments:
        if moment.better:
            decide(fold(game.events[: moment.seq - 1]), moment.seat, HandIn(moment.better), game.chance)
    assert not any("{" in str(told(review, names, language)) for language in LANGUAGES)


@pytest.mark.slow
def test_the_command_gives_the_same_bytes_on_every_machine(tmp_path):
    """If the engine is changed on purpose, pin the new hash."""
    (tmp_path / "game.jsonl").write_bytes(random_replay(5, options={"rounds": 3}))
    done = parobots("review", tmp_path / "game.jsonl", "--json")
    review = json.loads(done.stdout)
    assert {"seq", "round", "seat", "loss", "better"} <= set(review["moments"][0])
    assert sha256(done.stdout.strip()).hexdigest()[:16] == "f7ff7681422c861c"


@pytest.mark.slow
def test_the_command_reviews_a_scoresheet_for_people_in_russian():
    sheet = RELEASE / "sheet-example-ru.txt"
    result = CliRunner().invoke(cli, ["review", str(sheet), "--lang", "ru"], catch_exceptions=False)
    assert result.exit_code == 0 and "Шанс на победу" in result.stdout and "Лучше: " in result.stdout


def test_the_command_reviews_an_unfinished_file_and_refuses_a_forged_one(tmp_path):
    game, path = given("| 1>        <2 |", rounds=2).when(seat1="back"), tmp_path / "game.jsonl"
    path.write_bytes(write_records(game.records()))
    result = CliRunner().invoke(cli, ["review", str(path), "--json"], catch_exceptions=False)
    assert msgspec.json.decode(result.stdout)["chances"][-1]["seq"] == game.state.seq - 1
    path.write_bytes(path.read_bytes().replace(b'"back"', b'"left"'))
    assert "hash does not match" in str(CliRunner().invoke(cli, ["review", str(path)]).exception)
