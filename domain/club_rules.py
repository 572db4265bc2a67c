"""A set of rules: the options and numbers that a club plays by, and the two sets that ship."""

from typing import Any, cast

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from domain.box import Box, GolemType
from domain.cards import LuckCard
from domain.rulesets import current_ruleset
from domain.scenario import (
    READINGS,
    BoxChanges,
    Entrant,
    GolemChanges,
    OptionChanges,
    Options,
    Reading,
    Scenario,
)
from domain.scenario_check import check_scenario
from domain.value import Value, given

# A set decides each of these: one that it leaves out is the usual. The other options it may leave open.
CHOICES = {"stunned_knights": Reading("F3", "gone", "supply"), **READINGS}


class ClubRules(Value, frozen=True):
    """A set of rules, as a scenario's `options` and `box`. It is also the file that clubs pass on."""

    options: OptionChanges = OptionChanges()
    box: BoxChanges = BoxChanges()

    @property
    def box_if_any(self) -> BoxChanges | UnsetType:
        return UNSET if self.box == BoxChanges() else self.box

    def with_options(self, options: dict[str, Any]) -> "ClubRules":
        return replace(self, options=replace(self.options, **options))

    def applied_to(self, scenario: Scenario) -> Scenario:
        """The scenario keeps only the options that this set leaves open."""
        kept = {name: value for name, value in given(scenario.options).items() if name not in CHOICES}
        options = kept | given(self.options)
        return replace(scenario, options=OptionChanges(**options) if options else UNSET, box=self.box_if_any)

    def full_box(self) -> Box:
        return current_ruleset().box.changed(self.box)

    def full_options(self) -> Options:
        return Scenario((), options=self.options).full_options()

    def check(self) -> None:
        """Raises the Refusal that a game under this set would get."""
        scenario = self.applied_to(Scenario((Entrant("A"), Entrant("B"))))
        check_scenario(scenario, self.full_box(), current_ruleset().name)

    def trimmed(self) -> "ClubRules":
        """Without whatever only repeats the standard, so that the same rules are always the same bytes."""
        box, standard = self.full_box(), current_ruleset().box
        golems = {kind: golem_changes(box.golems[kind], usual) for kind, usual in standard.golems.items()}
        event, luck = held(box.event), held(box.luck)
        usual = {name: choice.usual for name, choice in CHOICES.items()}
        return ClubRules(
            OptionChanges(
                **{name: value for name, value in given(self.options).items() if value != usual.get(name)}
            ),
            BoxChanges(
                golems={kind: changes for kind, changes in golems.items() if given(changes)} or UNSET,
                terrain=UNSET if box.terrain == standard.terrain else self.box.terrain,
                event=UNSET if event == standard.event else event,
                luck=UNSET if luck == standard.luck else cast(dict[LuckCard, int], luck),
            ),
        )


def held(deck: dict[str, int]) -> dict[str, int]:
    return {card: count for card, count in deck.items() if count}


def golem_changes(golem: GolemType, usual: GolemType) -> GolemChanges:
    changes = {name: value for name, value in asdict(golem).items() if value != getattr(usual, name)}
    if set(golem.broken_by) == set(usual.broken_by):
        changes.pop("broken_by", None)
    return GolemChanges(**changes)


STANDARD = ClubRules()
# The Golems fight alike, since what reach is worth against lines depends on who plays. A Knight is seldom
# dangerous, so stepping on one is worth it. docs/our-rules.md has the figures.
BALANCED = ClubRules(
    OptionChanges(tie_break="knights", knights_at_start="all", stun_reach="adjacent"),
    BoxChanges(
        golems={
            "sword": GolemChanges(lives=20, lines=3, strike=1),
            "spear": GolemChanges(lives=20, lines=3, reach=1),
            "armoured": GolemChanges(lives=20, strike=1),
        },
        event={
            "rock": 2,
            "scissors": 2,
            "paper": 18,
            "knight": 4,
            "dragon": 1,
            "greed": 4,
            "market": 3,
            "thief": 4,
        },
    ),
)
SHIPPED = {"standard": STANDARD, "balanced": BALANCED}
