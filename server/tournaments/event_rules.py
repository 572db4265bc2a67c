"""The numbers and readings that an event's next games are played by."""

from msgspec import UNSET

from domain.club_rules import ClubRules
from domain.scenario import READINGS, BoxChanges, OptionChanges
from domain.tournament.games import scenario_for
from domain.tournament.state import Tournament
from projections.language import LANGUAGES, Language
from projections.rulebook.differences import FullRules, differences
from replays.scoresheet.club_rules import rules_heading


def rules_of(state: Tournament) -> FullRules:
    return FullRules.of_scenario(scenario_for(state.settings, ()), state.ruleset)


def other_rules(state: Tournament) -> dict[Language, list[str]] | None:
    """How they differ from the standard, if they do."""
    rules = rules_of(state)
    found = {language: [each.text for each in differences(rules, language)] for language in LANGUAGES}
    return found if any(found.values()) else None


def with_its_rules(state: Tournament, sheet: str) -> str:
    """A table's scoresheet, headed by the event's own numbers and readings if it names none."""
    scenario = scenario_for(state.settings, ())
    options = scenario.full_options()
    if scenario.box is UNSET and all(getattr(options, name) != each.other for name, each in READINGS.items()):
        return sheet
    rules = ClubRules(scenario.options or OptionChanges(), scenario.box or BoxChanges())
    return rules_heading(sheet, rules) + sheet
