"""The options and readings as a form shows them, and the way from a verdict to the other reading."""

from typing import NamedTuple

from domain.club_rules import CHOICES
from domain.scenario import Reading
from domain.state import State
from projections.explain import Explanation
from projections.language import N_, Language, translator
from replays.whatif import OPTION_VALUES

# An ending cites G2, whether or not G3 is in force.
_TWO_WAYS = {**CHOICES, "tie_break": Reading("G2", "none", "knights")}
_OPTION_NAMES = {
    "stunned_knights": N_("A stunned Knight"),
    "tie_break": N_("Level players"),
    "rounds": N_("Rounds"),
    "tokens": N_("Tokens for each player"),
    "setup": N_("The dungeon is built"),
    "knights_at_start": N_("Knights at the start"),
    "head_on": N_("Golems that meet head-on"),
    "chest": N_("The chest opens"),
    "stun_reach": N_("A strike stuns"),
    "repelled_knights": N_("A repelled Knight"),
}
_VALUE_NAMES: dict[int | str, str] = {
    "gone": N_("leaves the game"),
    "supply": N_("goes to the supply"),
    "none": N_("share the place"),
    "knights": N_("rank by Knights beaten"),
    "players": N_("by the players"),
    "quick": N_("by lot"),
    "one_each": N_("one for each player"),
    "all": N_("all four"),
    "stay": N_("both stay"),
    "swap": N_("change places"),
    "always": N_("at every entry"),
    "once": N_("once for each Golem"),
    "weapon": N_("as far as it reaches"),
    "adjacent": N_("only on the next tile"),
}


class NamedOption(NamedTuple):
    """`choices` are the words for each value, by the value as text."""

    name: str
    label: str
    choices: dict[str, str]


def named_options(language: Language) -> list[NamedOption]:
    _ = translator(language, __name__)
    return [
        NamedOption(
            name, _(_OPTION_NAMES[name]), {str(each): _(_VALUE_NAMES.get(each, str(each))) for each in values}
        )
        for name, values in OPTION_VALUES.items()
    ]


class OtherReading(NamedTuple):
    """`query` opens the audit page's what-if under this reading."""

    text: str
    query: str


def other_readings(why: Explanation, state: State, language: Language) -> list[OtherReading]:
    """For each rule behind a verdict that can be read two ways, the way that this game did not take."""
    if not state.over:
        return []
    cited, names = {each.id for each in why.rules}, {each.name: each for each in named_options(language)}
    found = []
    for name, reading in _TWO_WAYS.items():
        if reading.rule in cited:
            value = reading.usual if getattr(state.options, name) == reading.other else reading.other
            text = f"{names[name].label} — {names[name].choices[value]}"
            found.append(OtherReading(text, f"tab=whatif&run=1&{name}={value}#outcome"))
    return found
