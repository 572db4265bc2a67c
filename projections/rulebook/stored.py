"""The rulebook's TOML files: those of knights-1 in this folder, and one beside each variant's module."""

import inspect
from functools import cache
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from domain.rulesets import Ruleset
from projections.language import Language

# No stored text is a club's: `differences` words those for the game in hand.
Source = Literal["printed", "base", "house", "club"]
Stored = TypeVar("Stored")
FOLDER = Path(__file__).parent
CHAPTER_FILES = ("components", "setup", "round", "step", "fight", "events", "end")


class Text(msgspec.Struct, forbid_unknown_fields=True):
    en: str
    ru: str

    def say(self, language: Language) -> str:
        return self.ru if language == "ru" else self.en


class Part(Text):
    source: Source


class Wording(msgspec.Struct, forbid_unknown_fields=True):
    """`{name}` is the record's player, and any other placeholder is one of its fields."""

    narration: Text
    explanation: Text


class Rule(Text):
    """`says` is by the type of record that cites the rule."""

    id: str
    part: list[Part]
    replaces: str | None = None
    says: dict[str, Wording] = {}


class Chapter(Text):
    rule: list[Rule]


class Variant(msgspec.Struct, forbid_unknown_fields=True):
    card: dict[str, Text] = {}
    rule: list[Rule] = []


@cache
def chapters() -> list[Chapter]:
    files = (_read(FOLDER / f"{name}.toml", dict[str, list[Chapter]]) for name in CHAPTER_FILES)
    return [chapter for file in files for chapter in file["chapter"]]


@cache
def variants_of(ruleset: Ruleset) -> list[Variant]:
    """The texts of a ruleset and of those that it builds on, oldest first. One may have no file."""
    kinds = [kind for kind in reversed(type(ruleset).__mro__) if issubclass(kind, Ruleset)]
    paths = dict.fromkeys(Path(inspect.getfile(kind)).with_suffix(".toml") for kind in kinds)
    return [_read(path, Variant) for path in paths if path.exists()]


@cache
def every_rule(rulesets: tuple[Ruleset, ...]) -> dict[str, Rule]:
    found: dict[str, Rule] = {}
    holders: list[Chapter | Variant] = [*chapters(), *_variants(rulesets)]
    for holder in holders:
        for rule in holder.rule:
            _enter(found, rule.id, rule)
    return found


@cache
def every_name(rulesets: tuple[Ruleset, ...]) -> dict[str, dict[str, Text]]:
    names = _read(FOLDER / "names.toml", dict[str, dict[str, Text]])
    for variant in _variants(rulesets):
        for card, name in variant.card.items():
            _enter(names["card"], card, name)
    return names


def _variants(rulesets: tuple[Ruleset, ...]) -> list[Variant]:
    return [variant for ruleset in rulesets for variant in variants_of(ruleset)]


def _enter(table: dict[str, Stored], key: str, text: Stored) -> None:
    if table.setdefault(key, text) != text:
        raise ValueError(f"two rulesets give {key} different texts; a changed one needs a new id")


def _read(path: Path, shape: type[Stored]) -> Stored:
    return msgspec.toml.decode(path.read_bytes(), type=shape)
