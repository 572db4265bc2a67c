"""The rule texts and the names of the game's things, in English and Russian."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from projections.language import Language

Source = Literal["printed", "base", "house"]
Stored = TypeVar("Stored")
FOLDER = Path(__file__).parent
CHAPTER_FILES = ("components", "setup", "round", "step", "fight", "events", "end")


@dataclass(frozen=True)
class Part:
    """A stretch of a rule that comes from one source."""

    source: Source
    text: str


@dataclass(frozen=True)
class Rule:
    id: str
    title: str
    parts: tuple[Part, ...]

    @property
    def text(self) -> str:
        return " ".join(part.text for part in self.parts)

    @property
    def sources(self) -> tuple[Source, ...]:
        return tuple(dict.fromkeys(part.source for part in self.parts))


@dataclass(frozen=True)
class Chapter:
    title: str
    rules: tuple[Rule, ...]


class _Text(msgspec.Struct, forbid_unknown_fields=True):
    en: str
    ru: str

    def say(self, language: Language) -> str:
        return self.ru if language == "ru" else self.en


class _StoredPart(_Text):
    source: Source


class _StoredRule(_Text):
    id: str
    part: list[_StoredPart]


class _StoredChapter(_Text):
    rule: list[_StoredRule]


@cache
def chapters(language: Language) -> tuple[Chapter, ...]:
    return tuple(
        Chapter(chapter.say(language), tuple(_rule_in(stored, language) for stored in chapter.rule))
        for name in CHAPTER_FILES
        for chapter in _read(name, dict[str, list[_StoredChapter]])["chapter"]
    )


@cache
def rules(language: Language) -> dict[str, Rule]:
    """Every rule by its id, in the order of the rulebook."""
    return {each.id: each for chapter in chapters(language) for each in chapter.rules}


def rule(rule_id: str, language: Language) -> Rule:
    return rules(language)[rule_id]


@cache
def names(language: Language) -> dict[str, dict[str, str]]:
    stored = _read("names", dict[str, dict[str, _Text]])
    return {kind: {key: text.say(language) for key, text in texts.items()} for kind, texts in stored.items()}


def name_of(kind: str, key: str, language: Language) -> str:
    """What people call a thing. One from a club's own box keeps the name that the club gave it."""
    return names(language)[kind].get(key, key)


def _rule_in(stored: _StoredRule, language: Language) -> Rule:
    parts = tuple(Part(part.source, part.say(language)) for part in stored.part)
    return Rule(stored.id, stored.say(language), parts)


def _read(name: str, shape: type[Stored]) -> Stored:
    return msgspec.toml.decode((FOLDER / f"{name}.toml").read_bytes(), type=shape)
