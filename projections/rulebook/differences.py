"""How the numbers and readings of one game differ from the standard, in words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from domain.box import Box
from domain.cards import Deck, GolemKind
from domain.club_rules import ClubRules, golem_changes
from domain.rulesets import current_ruleset, ruleset_named
from domain.scenario import READINGS, Options, Scenario
from domain.state import State
from domain.value import given
from projections.language import N_, Language, translator
from projections.rulebook import Part, Rule, in_force, name_of

_FIGURES = {
    "lives": N_("lives {own} instead of {usual}"),
    "lines": N_("lines {own} instead of {usual}"),
    "strike": N_("strike {own} instead of {usual}"),
    "reach": N_("reach {own} instead of {usual}"),
    "broken_by": N_("broken by {own} instead of {usual}"),
}
DECK_RULES: dict[Deck, str] = {"terrain": "C2", "event": "C4", "luck": "C7"}


class Difference(NamedTuple):
    rule: str
    text: str


class FullRules(NamedTuple):
    """Every number and option that one game, one event or one set plays by."""

    ruleset: str
    box: Box
    options: Options

    @classmethod
    def of_state(cls, state: State) -> "FullRules":
        return cls(state.ruleset, state.box, state.options)

    @classmethod
    def of_scenario(cls, scenario: Scenario, ruleset: str) -> "FullRules":
        return cls(ruleset, ruleset_named(ruleset).box.changed(scenario.box), scenario.full_options())

    @classmethod
    def of_set(cls, rules: ClubRules, ruleset: str | None = None) -> "FullRules":
        return cls.of_scenario(rules.applied_to(Scenario(())), ruleset or current_ruleset().name)

    @property
    def standard(self) -> Box:
        return ruleset_named(self.ruleset).box


def differences(game: FullRules, language: Language, with_options: bool = False) -> list[Difference]:
    """In the numbers and readings. `with_options` adds the length, the tokens and the tie-break."""
    found: list[tuple[str, str]] = []
    if game.box != game.standard:
        found += [("C3", of_golem(game, kind, language)) for kind in game.box.golems]
        found += [(rule, of_deck(game, deck, language)) for deck, rule in DECK_RULES.items()]
    found += _of_readings(game.options, language)
    if with_options:
        found += _of_options(game.options, language)
    return [Difference(in_force(rule, game.ruleset), text) for rule, text in found if text]


def marked(rule: Rule, found: Sequence[Difference]) -> Rule:
    """The rule, led by whatever this game has in its place."""
    own = tuple(Part("club", each.text) for each in found if each.rule == rule.id)
    return replace(rule, parts=own + rule.parts) if own else rule


def all_marked(rules: Mapping[str, Rule], found: Sequence[Difference]) -> dict[str, Rule]:
    return {rule_id: marked(rule, found) for rule_id, rule in rules.items()}


def of_golem(game: FullRules, kind: GolemKind, language: Language, only: str | None = None) -> str:
    """Empty if the Golem, or the figure that `only` names, is the standard one."""
    _, usual = translator(language, __name__), game.standard.golems[kind]

    def said(figure: int | tuple[str, ...]) -> str:
        if isinstance(figure, int):
            return str(figure)
        return ", ".join(name_of("card", card, language) for card in dict.fromkeys(figure)) or _("no card")

    parts = [
        _(_FIGURES[name], own=said(own), usual=said(getattr(usual, name)))
        for name, own in given(golem_changes(game.box.golems[kind], usual)).items()
        if only in (None, name)
    ]
    return _listed(name_of("golem", kind, language), parts)


def of_deck(game: FullRules, deck: Deck, language: Language) -> str:
    """Empty if the deck is the standard one."""
    _, title = translator(language, __name__), name_of("deck", deck, language)
    if deck == "terrain":
        return _listed(title, list(_faces(game, language)))
    own, usual = game.box.counts(deck), game.standard.counts(deck)
    parts = [
        _(
            "{card} — {own} instead of {usual}",
            card=name_of("card", card, language),
            own=counts[0],
            usual=counts[1],
        )
        for card in usual | own
        if len(set(counts := (own.get(card, 0), usual.get(card, 0)))) > 1
    ]
    return _listed(title, parts)


def _faces(game: FullRules, language: Language) -> Iterator[str]:
    _ = translator(language, __name__)
    for name, tile in sorted(game.box.terrain.items()):
        if tile != game.standard.terrain.get(name):
            card = name_of("terrain", name, language)
            sides = ", ".join(name_of("direction", side, language) for side in tile.exits)
            if tile.chest:
                yield _("“{card}” opens {sides}, with a chest", card=card, sides=sides)
            else:
                yield _("“{card}” opens {sides}", card=card, sides=sides)


def _of_readings(options: Options, language: Language) -> Iterator[tuple[str, str]]:
    _ = translator(language, __name__)
    if options.stunned_knights == "supply":
        yield "F3", _("A stunned Knight goes to the supply, and can come back.")
    for name, reading in READINGS.items():
        if getattr(options, name) == reading.other:
            yield reading.rule, name_of("reading", name, language)


def _of_options(options: Options, language: Language) -> Iterator[tuple[str, str]]:
    _, usual = translator(language, __name__), Options()
    if options.rounds != usual.rounds:
        yield "G1", _("Rounds: {own} instead of {usual}.", own=options.rounds, usual=usual.rounds)
    if options.tokens != usual.tokens:
        yield (
            "S7",
            _("Tokens for each player: {own} instead of {usual}.", own=options.tokens, usual=usual.tokens),
        )
    if options.tie_break == "knights":
        yield "G3", _("With equal damage, more Knights beaten wins.")


def _listed(title: str, parts: Sequence[str]) -> str:
    return f"{title[0].upper()}{title[1:]}: {'; '.join(parts)}." if parts else ""
