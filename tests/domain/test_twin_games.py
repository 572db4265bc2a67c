"""H1: two games that differ only in a secret look the same, hashes aside, until the rules show it.

A twin is a random game played again with one secret changed. Each viewer who is not entitled to the
secret compares the two, record by record and view by view, up to the event that reveals it.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import msgspec
import pytest
from msgspec.structs import replace

from domain import events as e
from domain.cards import kind_of
from domain.commands import Default, HandIn, Swap
from domain.refusal import Refusal
from domain.rules.programs import hand
from domain.scenario import Scenario
from projections.view import view_of
from replays.game_records import seen_records
from replays.history import moments
from tests.domain.kit import Game
from tests.domain.random_games import each_question

TWINS_OF_EACH_KIND = 20


class Script(NamedTuple):
    """A game's input. Its decks are stacked to the last card, so that its seed orders none of them."""

    scenario: Scenario
    commands: list
    questions: list

    def play(self):
        game = Game.local(self.scenario)
        for seat, command in self.commands:
            try:
                game.say(seat, command)
            except Refusal:  # the twins have parted
                break
        return game

    def changing(self, index, command):
        commands = self.commands.copy()
        commands[index] = commands[index][0], command
        return self._replace(commands=commands)

    def indexes_of(self, kind):
        return [index for index, (_, command) in enumerate(self.commands) if isinstance(command, kind)]


class Twin(NamedTuple):
    script: Script
    reveals: Callable
    owner: int | None = None


def script_of(seed):
    questions = [(game.state, game) for game in each_question(seed)]
    game = questions[-1][1]
    first_shuffles = [
        event for event in game.events if isinstance(event, e.DeckShuffled) and event.number == 1
    ]
    decks = {event.deck: tuple(map(kind_of, event.cards)) for event in first_shuffles}
    commands = [(event.seat, event.command) for event in game.events if isinstance(event, e.CommandAccepted)]
    return Script(replace(game.created.scenario, decks=decks), commands, [state for state, _ in questions])


def another_seed(script, random):
    def shows_the_seed_at_work(event, state):
        by_lot = isinstance(
            event, e.TileLaid | e.GolemPlaced | e.KnightPlaced | e.TokenPlaced | e.Passed | e.CardStolen
        )
        return (by_lot and state.seq in drawn_lots) or (
            isinstance(event, e.CardDrawn) and state.event_shuffles > 1
        )

    if script.scenario.options.setup == "quick":
        return None
    drawn_lots = {script.questions[index].seq + 2 for index in script.indexes_of(Default)}
    return Twin(script._replace(scenario=replace(script.scenario, seed="another")), shows_the_seed_at_work)


def another_order(deck, drawn_by):
    def twin(script, random):
        cards = list(script.scenario.decks.get(deck, ()))
        same = random.randrange(3)
        if len(cards) <= same or cards[same] == cards[-1]:
            return None
        decks = {**script.scenario.decks, deck: (*cards[:same], *reversed(cards[same:]))}
        draws = [seq for seq, event in enumerate(script.play().events, 1) if isinstance(event, drawn_by)]
        # Barrels are broken in any order, so any of them may show a card that differs.
        differing = draws if deck == "barrel" else draws[same:]
        return Twin(
            script._replace(scenario=replace(script.scenario, decks=decks)),
            lambda event, state: state.seq in differing,
        )

    return twin


def shows_line(number, question):
    def reveals(event, state):
        shown = isinstance(event, e.LineStarted | e.CardStolen) and event.line == number
        return shown and state.round == question.round

    return reveals


def another_card_in_a_program(script, random):
    if not (indexes := script.indexes_of(HandIn)):
        return None
    index = random.choice(indexes)
    seat, command = script.commands[index]
    lines, number = list(command.lines), random.randrange(len(command.lines))
    if not (others := [card for card in hand(command.lines) if card != lines[number][-1]]):
        return None
    lines[number] = (*lines[number][:-1], random.choice(others))
    return Twin(
        script.changing(index, HandIn(tuple(lines))), shows_line(number + 1, script.questions[index]), seat
    )


def an_idle_program(script, random):
    if not (indexes := script.indexes_of(HandIn)):
        return None
    index = random.choice(indexes)
    return Twin(
        script.changing(index, Default()),
        lambda event, state: (
            isinstance(event, e.ProgramsLaid) and state.round == script.questions[index].round
        ),
        script.commands[index][0],
    )


def another_swap_in_the_same_line(script, random):
    if not (indexes := script.indexes_of(Swap)):
        return None
    index = random.choice(indexes)
    (seat, swap), question = script.commands[index], script.questions[index]
    swaps = [
        answer for answer in view_of(question, seat).legal if isinstance(answer, Swap) and answer != swap
    ]
    if not (others := [other for other in swaps if other.line == swap.line]):
        return None
    return Twin(script.changing(index, random.choice(others)), shows_line(swap.line, question), seat)


def seen(moment, viewer):
    (record,) = seen_records([moment.record], viewer)
    data = msgspec.json.decode(record.data)
    data.pop("seed_hash", None)
    return record.seq, record.type, data, view_of(moment.state, viewer)


def assert_alike_until_revealed(game, twin):
    viewers = ["spectator", *(player.seat for player in game.state.players if player.seat != twin.owner)]
    differed = False
    for one, other in zip(moments(game.records()), moments(twin.script.play().records()), strict=False):
        if isinstance(one.event, e.GameEnded) or twin.reveals(one.event, one.state):
            break
        differed = differed or one.record.data != other.record.data
        if differed:
            for viewer in viewers:
                assert seen(one, viewer) == seen(other, viewer)
    assert differed, "the twins hold no different secret"


@pytest.mark.parametrize(
    "make_twin",
    [
        another_seed,
        pytest.param(another_order("terrain", e.TileDrawn), id="another_terrain_deck"),
        pytest.param(another_order("event", e.CardDrawn), id="another_event_deck"),
        pytest.param(another_order("luck", e.RoundStarted), id="another_luck_deck"),
        pytest.param(another_order("barrel", e.BarrelBroken), id="other_cards_under_the_barrels"),
        another_card_in_a_program,
        an_idle_program,
        another_swap_in_the_same_line,
    ],
)
def test_h1_twin_games_look_the_same_until_the_secret_is_revealed(make_twin):
    compared = 0
    for seed in range(400):
        script = script_of(seed)
        if twin := make_twin(script, Random(seed)):
            assert_alike_until_revealed(script.play(), twin)
            compared += 1
        if compared == TWINS_OF_EACH_KIND:
            return
    pytest.fail(f"only {compared} of the games had such a secret")
