"""The numbers and readings that an event's next games are played by."""

from domain.tournament.games import scenario_for
from domain.tournament.state import Tournament
from projections.language import LANGUAGES, Language
from projections.rulebook.differences import FullRules, differences


def rules_of(state: Tournament) -> FullRules:
    return FullRules.of_scenario(scenario_for(state.settings, ()), state.ruleset)


def other_rules(state: Tournament) -> dict[Language, list[str]] | None:
    """How they differ from the standard, if they do."""
    rules = rules_of(state)
    found = {language: [each.text for each in differences(rules, language)] for language in LANGUAGES}
    return found if any(found.values()) else None
