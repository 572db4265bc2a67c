"""Puts a set of rules at the head of a sheet, so that the sheet means the same wherever it is read."""

import re
from itertools import takewhile

from msgspec import UNSET
from msgspec.structs import replace

from domain.club_rules import CHOICES, ClubRules
from domain.scenario import Scenario
from domain.value import given
from replays.scoresheet.parser import language_of_sheet
from replays.scoresheet.words import KEYWORDS
from replays.scoresheet.writer import opening_lines, text_of


def rules_heading(sheet: str, rules: ClubRules) -> str:
    """The lines to put before the sheet. One that names a box, a reading or a ruleset gets none."""
    first_words = (found[0] for line in sheet.splitlines() if (found := re.match(r"\s*[^\W\d_]+", line)))
    keywords = (KEYWORDS.exactly(word.strip()) for word in first_words)
    named = set(takewhile(lambda keyword: keyword != "round", keywords))
    if named & {"box", "ruleset", *CHOICES}:
        return ""
    left_open = replace(rules.options, **{name: UNSET for name in given(rules.options) if name in named})
    scenario = Scenario((), options=left_open, box=rules.box_if_any)
    return text_of(opening_lines(scenario), language_of_sheet(sheet)).lstrip()
