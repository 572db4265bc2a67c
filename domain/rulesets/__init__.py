"""The rulesets that games can name, and the one that new games and tournaments are offered."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

from domain.box import FIRST_RULESET
from domain.cards import KNOWN_EVENT_CARDS, LuckCard
from domain.refusal import illegal
from domain.rules.fight import BARREL_EFFECTS
from domain.rulesets.knights_1 import Ruleset

__all__ = ["FIRST_RULESET", "Ruleset", "all_rulesets", "current_ruleset", "registered", "ruleset_named"]

# The last is the current one.
RELEASED: tuple[Ruleset, ...] = (Ruleset(),)

_by_name: dict[str, Ruleset] = {}


def ruleset_named(name: str) -> Ruleset:
    try:
        return _by_name[name]
    except KeyError:
        raise illegal(None, f"the ruleset {name[:64]!r} is unknown; a newer Parobots may have it") from None


def all_rulesets() -> tuple[Ruleset, ...]:
    return tuple(_by_name.values())


def current_ruleset() -> Ruleset:
    """Only for offering something new, which then records the name."""
    return all_rulesets()[-1]


@contextmanager
def registered(ruleset: Ruleset) -> Iterator[None]:
    """Makes a ruleset known and current for a while, in this process alone."""
    _add(ruleset)
    try:
        yield
    finally:
        del _by_name[ruleset.name]
        _list_event_cards()


def _add(ruleset: Ruleset) -> None:
    if ruleset.name in _by_name:
        raise ValueError(f"there is a ruleset {ruleset.name} already")
    box = ruleset.box
    decks = (box.event, ruleset.effects), (box.barrel, BARREL_EFFECTS), (box.luck, get_args(LuckCard))
    if idle := [card for cards, effects in decks for card in cards if card not in effects]:
        raise ValueError(f"in the ruleset {ruleset.name}, these cards have no effect: {', '.join(idle)}")
    _by_name[ruleset.name] = ruleset
    _list_event_cards()


def _list_event_cards() -> None:
    KNOWN_EVENT_CARDS[:] = sorted({card for ruleset in all_rulesets() for card in ruleset.effects})


for _released in RELEASED:
    _add(_released)
