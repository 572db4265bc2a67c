"""The readings and numbers that a game takes in place of the standard ones."""

from domain.cards import Deck
from domain.scenario import READINGS
from projections.explain.draft import Draft
from projections.rulebook.differences import DECK_RULES, FullRules, of_deck, of_golem


def other_reading(why: Draft, option: str) -> bool:
    """Says so, if the game takes this option's other reading."""
    _, reading = why.translate, READINGS[option]
    if getattr(why.after.options, option) != reading.other:
        return False
    text = _("This game takes another reading. {reading}", reading=why.words.name("reading", option))
    why.fact(text, reading.rule, "house", 1)
    return True


def other_figure(why: Draft, seat: int, figure: str) -> None:
    """Says so, if the seat's Golem has another figure than the standard one."""
    if kind := why.before.player(seat).golem:
        _other_numbers(why, of_golem(FullRules.of_state(why.after), kind, why.language, figure), "C3")


def other_deck(why: Draft, deck: Deck) -> None:
    if deck in DECK_RULES:
        _other_numbers(why, of_deck(FullRules.of_state(why.after), deck, why.language), DECK_RULES[deck])


def _other_numbers(why: Draft, numbers: str, rule_id: str) -> None:
    _ = why.translate
    if numbers:
        why.fact(_("This game has its own numbers. {numbers}", numbers=numbers), rule_id, "club", 1)
