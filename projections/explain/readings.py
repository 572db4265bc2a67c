"""The readings that a game takes in place of the usual ones."""

from domain.scenario import READINGS
from projections.explain.draft import Draft


def other_reading(why: Draft, option: str) -> bool:
    """Says so, if the game takes this option's other reading."""
    _, reading = why.translate, READINGS[option]
    if getattr(why.after.options, option) != reading.other:
        return False
    text = _("This game takes another reading. {reading}", reading=why.words.name("reading", option))
    why.fact(text, reading.rule, "house", 1)
    return True
