"""Every card of every ruleset has an effect, its texts in both languages, a scoresheet word and a picture."""

import re
from functools import cache
from typing import get_args

import pytest
from jinja2 import Template
from msgspec.structs import replace

from domain import cards
from domain import events as e
from domain.box import FIRST_RULESET
from domain.rules.effects import EFFECTS, KNIGHT_ATTACK, Effect
from domain.rules.fight import BARREL_EFFECTS
from domain.rulesets import RELEASED, Ruleset, registered, ruleset_named
from projections.language import LANGUAGES, ROOT
from projections.rulebook import chapters, names, rules, wording
from replays.record import record_type
from replays.scoresheet.words import card_word, drawn_words
from tests.domain.kit import given
from tests.domain.random_games import random_game
from tests.support.springs import SPRINGS

FIRST_RULES = {rule.id for chapter in chapters("en", FIRST_RULESET) for rule in chapter.rules}
# A Knight's tile entered unhurt, hurt, and with one life left.
MEETINGS = [{"damage": [0]}, {"damage": [1]}, {"damage": [3], "golems": ["armoured"]}]


@cache
def pictures():
    drawings = "".join(
        Template(path.read_text(encoding="utf-8")).render() for path in (ROOT / "server").rglob("*.svg")
    )
    return set(re.findall(r'id="art-([\w-]+)"', drawings))


def card_faults(ruleset, card):
    if card not in pictures():
        yield "no picture"
    if card not in names("en")["card"]:
        yield "no name"
    elif card in ruleset.effects or card in BARREL_EFFECTS:
        written = [card_word(card)(language) for language in LANGUAGES]
        if not all(word.isalpha() and drawn_words(ruleset).exactly(word) == card for word in written):
            yield "no scoresheet word of its own"
    if effect := ruleset.effects.get(card):
        if effect.rule not in rules("en"):
            yield "no rule text"
        if effect.rule in FIRST_RULES and effect not in (KNIGHT_ATTACK, EFFECTS.get(card)):
            yield "another card's rule and sentences"


def sample_games(ruleset):
    for card in ruleset.effects:
        for meeting in MEETINGS:
            game = given("| 1>   K  | <2 |", box={"event": {card: 1}}, ruleset=ruleset.name, **meeting)
            yield game.when(seat1="forward", seat2="wait")
    yield from (random_game(seed, ruleset.name) for seed in range(5))


def faults_of(ruleset):
    every_card = [*get_args(cards.Card), *ruleset.effects, *BARREL_EFFECTS]
    faults = {f"{card}: {fault}" for card in every_card for fault in card_faults(ruleset, card)}
    for event in (event for game in sample_games(ruleset) for event in game.events):
        if isinstance(event, e.Consequence) and event.rule not in FIRST_RULES:
            kind = record_type(type(event))
            if not wording(event.rule, kind, "narration", "en"):
                faults.add(f"{event.rule}: no narration or explanation of {kind}")
    return faults


@pytest.mark.parametrize("ruleset", RELEASED, ids=lambda ruleset: ruleset.name)
def test_a_released_ruleset_lacks_nothing(ruleset):
    assert faults_of(ruleset) == set()


def test_the_test_ruleset_lacks_only_a_picture_among_the_servers():
    with registered(SPRINGS):
        assert faults_of(SPRINGS) == {"spring: no picture"}


def test_a_card_with_an_effect_and_nothing_else_fails_the_check():
    class Traps(Ruleset):
        name = "traps"
        effects = EFFECTS | {"trap": Effect("E99", EFFECTS["greed"].settle), "wyvern": EFFECTS["dragon"]}

    with registered(traps := Traps()):
        assert faults_of(traps) == {
            "trap: no picture",
            "trap: no name",
            "trap: no rule text",
            "E99: no narration or explanation of greed_granted",
            "wyvern: no picture",
            "wyvern: no name",
            "wyvern: another card's rule and sentences",
        }


@pytest.mark.parametrize("deck", ["event", "luck", "barrel"])
def test_a_cards_name_and_nothing_else_makes_no_ruleset(deck):
    class Traps(Ruleset):
        name = "traps"
        box = replace(Ruleset.box, **{deck: {**Ruleset.box.counts(deck), "trap": 1}})

    with pytest.raises(ValueError, match="these cards have no effect: trap"), registered(Traps()):
        pass


def test_the_event_cards_named_for_knights_1_are_those_with_an_effect():
    assert set(get_args(cards.EventCard)) == set(ruleset_named(FIRST_RULESET).effects)


def test_a_card_that_slips_into_a_deck_does_not_act_as_a_knights_attack():
    game = given("| 1>   K  | <2 |")
    game.state = replace(game.state, decks={**game.state.decks, "event": ("trap#1",)})
    with pytest.raises(KeyError, match="trap"):
        game.when(seat1="forward")


def test_every_program_card_but_wait_does_something():
    deeds = e.GolemMoved, e.GolemTurned, e.GolemBlocked, e.GolemStruck, e.GolemDefended
    idle = [
        card
        for card in get_args(cards.Action)
        if not given("| 1>   <2 |", box={"golems": {"sword": {"lines": 1}}}).when(seat1=card).saw(deeds)
    ]
    assert idle == ["wait"]
    assert set(get_args(cards.Bonus)) == set(cards.ACTIONS_AFTER_BONUS)
