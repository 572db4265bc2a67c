"""The kinds of cards and pieces."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Literal, get_args

from msgspec import Meta

Action = Literal["forward", "back", "left", "right", "attack", "defend", "wait"]
Bonus = Literal["loop2", "loop3", "condition", "subroutine"]
Card = Literal[Action, Bonus]
LuckCard = Literal[Bonus, "none"]
EventCard = Literal["rock", "scissors", "paper", "knight", "dragon", "greed", "market", "thief"]
KnightAttack = Literal["rock", "scissors", "paper"]
GolemKind = Literal["sword", "spear", "armoured"]
TokenKind = Literal["barrel", "logic"]
Deck = Literal["terrain", "event", "luck", "barrel"]

# `EventCard` lists the cards of knights-1. These are those of every ruleset: `domain.rulesets` adds the rest.
KNOWN_EVENT_CARDS: list[str] = sorted(get_args(EventCard))
AnyEventCard = Annotated[str, Meta(extra_json_schema={"enum": KNOWN_EVENT_CARDS})]

# None is a place that a Thief emptied (E5).
Line = tuple[Card | None, ...]
Program = tuple[Line, ...]

# C6
ACTION_CARDS: dict[Action, int] = {
    "forward": 2,
    "back": 2,
    "left": 2,
    "right": 2,
    "attack": 2,
    "defend": 2,
    "wait": 1,
}
ACTION_CARD_COUNT = sum(ACTION_CARDS.values())

# R3
ACTIONS_AFTER_BONUS: dict[str, int] = {"loop2": 1, "loop3": 1, "condition": 2, "subroutine": 2}


def check_known(event_cards: Iterable[str]) -> None:
    """For a `__post_init__`: a name that no ruleset has makes the input unreadable."""
    for card in event_cards:
        if card not in KNOWN_EVENT_CARDS:
            raise ValueError(f"no ruleset has the event card {card[:64]!r}")


def card_id(kind: str, copy: int) -> str:
    """D1: `rock#7`."""
    return f"{kind}#{copy}"


@lru_cache(maxsize=4096)
def kind_of(card: str) -> str:
    return card.rpartition("#")[0]
