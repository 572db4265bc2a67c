"""An explanation being written."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from domain.geometry import Place
from projections.explain.model import Cause, Citation, CitedPart, Explanation, Hashed
from projections.explain.story import Story
from projections.explain.tiles import tiles_named
from projections.language import Language, translator
from projections.rulebook import Source, in_force, rule
from projections.rulebook.differences import Difference, FullRules, differences, marked
from projections.vocabulary import Words

# These say how the log is kept and shown. No verdict on the board depends on them.
_BOOKKEEPING = frozenset({"D1", "D2", "H1", "H2"})


class Draft:
    def __init__(self, story: Story, seq: int, language: Language) -> None:
        self.story = story
        self.seq = seq
        self.language = language
        self.before = story.before(seq)
        self.after = story.after(seq)
        self.translate = translator(language, __name__)
        self.words = Words(story.names, language)
        self.causes: list[Cause] = []
        self.arithmetic: list[Hashed] = []
        self._grounds: list[tuple[str, Source]] = []
        self._seats: list[int] = []
        self._places: list[Place] = []

    def fact(
        self, text: str, rule_id: str | None = None, source: Source | None = None, seq: int | None = None
    ) -> None:
        """Adds a link to the chain. Without a `source`, the rule's first part is the one that applies."""
        source = self.cite(rule_id, source) if rule_id else None
        self.causes.append(Cause(text, rule_id and in_force(rule_id, self.after.ruleset), source, seq))

    def cite(self, rule_id: str, source: Source | None = None) -> Source:
        standing = in_force(rule_id, self.after.ruleset)
        if standing != rule_id or source is None:
            source = rule(standing, self.language).sources[0]
        self._grounds.append((standing, source))
        return source

    def concerns(self, *seats: int | None) -> None:
        self._seats += [seat for seat in seats if seat]

    def look_at(self, *places: Place | None) -> None:
        self._places += [place for place in places if place]

    def finish(self, kind: str, verdict: str, main_rule: str | None = None) -> Explanation:
        main_rule = main_rule and in_force(main_rule, self.after.ruleset)
        cited = _once(rule_id for rule_id, _ in self._grounds)
        if main_rule and main_rule not in cited:
            self.cite(main_rule)
        cited = _once([main_rule, *cited]) if main_rule else cited
        round_, line = self.story.round_and_line(self.seq)
        return Explanation(
            seq=self.seq,
            kind=kind,
            round=round_,
            line=line,
            seats=_once(self._seats),
            verdict=verdict,
            causes=_once(self.causes),
            arithmetic=tuple(self.arithmetic),
            rules=tuple(map(self._citation, cited)),
            house_rules=tuple(r for r in cited if (r, "house") in self._grounds and r not in _BOOKKEEPING),
            places=_once([*self._places, *tiles_named(verdict, *(cause.text for cause in self.causes))]),
        )

    @cached_property
    def _differences(self) -> list[Difference]:
        return differences(FullRules.of_state(self.after), self.language)

    def _citation(self, rule_id: str) -> Citation:
        cited, grounds = (
            marked(rule(rule_id, self.language), self._differences),
            [(rule_id, "club"), *self._grounds],
        )
        parts = (CitedPart(p.source, p.text, (rule_id, p.source) in grounds) for p in cited.parts)
        return Citation(rule_id, cited.title, tuple(parts))


def _once(items: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(items))
