"""The numbers of a game."""

from typing import Any

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain.cards import Deck, GolemKind, KnightAttack, card_id
from domain.dungeon import Tile
from domain.geometry import in_compass_order
from domain.scenario import BoxChanges, GolemChanges
from domain.value import Value, given

# What a game, a sheet or a file plays if it names no ruleset. This never changes.
FIRST_RULESET = "knights-1"


class GolemType(Value, frozen=True):
    lives: int
    lines: int
    strike: int
    reach: int
    broken_by: tuple[KnightAttack, ...]

    def changed(self, changes: GolemChanges) -> "GolemType":
        return replace(self, **given(changes))


class Box(Value, frozen=True):
    golems: dict[GolemKind, GolemType]
    terrain: dict[str, Tile]
    event: dict[str, int]
    luck: dict[str, int]
    barrel: dict[str, int]
    knights: int
    logic_tokens: int

    def counts(self, deck: Deck) -> dict[str, int]:
        if deck == "terrain":
            return dict.fromkeys(self.terrain, 1)
        return {"event": self.event, "luck": self.luck, "barrel": self.barrel}[deck]

    def cards(self, deck: Deck) -> list[str]:
        counts = self.counts(deck)
        return [card_id(kind, copy) for kind in sorted(counts) for copy in range(1, counts[kind] + 1)]

    def changed(self, changes: BoxChanges | UnsetType) -> "Box":
        if changes is UNSET:
            return self
        box = self
        if changes.golems is not UNSET:
            golems = {kind: self.golems[kind].changed(change) for kind, change in changes.golems.items()}
            box = replace(box, golems=self.golems | golems)
        if changes.terrain is not UNSET:
            terrain = {
                name: Tile(in_compass_order(card.exits), card.chest is True)
                for name, card in changes.terrain.items()
            }
            box = replace(box, terrain=terrain)
        if changes.event is not UNSET:
            box = replace(box, event=changes.event)
        if changes.luck is not UNSET:
            box = replace(box, luck=changes.luck)
        return box


KNIGHTS_1 = Box(
    golems={
        "sword": GolemType(lives=4, lines=4, strike=2, reach=1, broken_by=("rock", "scissors")),
        "spear": GolemType(lives=4, lines=4, strike=1, reach=2, broken_by=("scissors",)),
        "armoured": GolemType(lives=4, lines=3, strike=2, reach=1, broken_by=("rock",)),
    },
    terrain={
        "cross": Tile("NESW"),
        "tee-a": Tile("NES"),
        "tee-b": Tile("ESW"),
        "hall-a": Tile("NS"),
        "hall-b": Tile("EW"),
        "bend-a": Tile("NE"),
        "bend-b": Tile("ES"),
        "dead-end": Tile("N"),
        "chest": Tile("SW", chest=True),
    },
    event={
        "rock": 10,
        "scissors": 10,
        "paper": 10,
        "knight": 4,
        "dragon": 1,
        "greed": 1,
        "market": 1,
        "thief": 1,
    },
    luck={"loop2": 4, "loop3": 2, "condition": 4, "subroutine": 2, "none": 2},
    barrel={"splinters": 2, "bomb": 2, "tools": 1},
    knights=4,
    logic_tokens=4,
)

_FROM_RULESETS = ("RULESETS", "CURRENT_RULESET")


def __getattr__(name: str) -> Any:
    """For outside programs: `RULESETS` gives each ruleset's box, and `CURRENT_RULESET` a name."""
    if name not in _FROM_RULESETS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from domain import rulesets

    if name == "CURRENT_RULESET":
        return rulesets.current_ruleset().name
    return {each.name: each.box for each in rulesets.all_rulesets()}


def __dir__() -> list[str]:
    return [*globals(), *_FROM_RULESETS]
