"""The rule texts and the names of the game's things, in English and Russian."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from domain.rulesets import FIRST_RULESET, Ruleset, all_rulesets, ruleset_named
from projections.language import Language
from projections.rulebook import stored
from projections.rulebook.stored import CHAPTER_FILES as CHAPTER_FILES
from projections.rulebook.stored import FOLDER as FOLDER
from projections.rulebook.stored import Source as Source

Manner = Literal["narration", "explanation"]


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


def chapters(language: Language, ruleset: str = FIRST_RULESET) -> tuple[Chapter, ...]:
    """The rules in force in one ruleset. A variant's own stand in the chapter of their id's letter."""
    own = [each for variant in stored.variants_of(ruleset_named(ruleset)) for each in variant.rule]
    replaced = {each.replaces for each in own}
    return tuple(
        Chapter(
            chapter.say(language),
            tuple(
                rule(each.id, language)
                for each in (*chapter.rule, *own)
                if each.id[0] == chapter.rule[0].id[0] and each.id not in replaced
            ),
        )
        for chapter in stored.chapters()
    )


def rules(language: Language) -> dict[str, Rule]:
    """Every ruleset's rules by id, in the order of the rulebook. An id means one rule, for good."""
    return _rules(all_rulesets(), language)


def rule(rule_id: str, language: Language) -> Rule:
    return rules(language)[rule_id]


def in_force(rule_id: str, ruleset: str) -> str:
    """The id of the rule that a ruleset has in place of this one."""
    for variant in stored.variants_of(ruleset_named(ruleset)):
        rule_id = next((each.id for each in variant.rule if each.replaces == rule_id), rule_id)
    return rule_id


def wording(rule_id: object, record_type: str, manner: Manner, language: Language) -> str | None:
    """How a variant's rule words one type of record. Those of knights-1 are worded by the tellers."""
    found = stored.every_rule(all_rulesets()).get(rule_id) if isinstance(rule_id, str) else None
    said = found.says.get(record_type) if found else None
    return (said.narration if manner == "narration" else said.explanation).say(language) if said else None


def names(language: Language) -> dict[str, dict[str, str]]:
    return _names(all_rulesets(), language)


def name_of(kind: str, key: str, language: Language) -> str:
    """What people call a thing. One from a club's own box keeps the name that the club gave it."""
    return names(language)[kind].get(key, key)


@cache
def _rules(rulesets: tuple[Ruleset, ...], language: Language) -> dict[str, Rule]:
    return {
        each.id: Rule(each.id, each.say(language), tuple(Part(p.source, p.say(language)) for p in each.part))
        for each in stored.every_rule(rulesets).values()
    }


@cache
def _names(rulesets: tuple[Ruleset, ...], language: Language) -> dict[str, dict[str, str]]:
    return {
        kind: {key: text.say(language) for key, text in texts.items()}
        for kind, texts in stored.every_name(rulesets).items()
    }
