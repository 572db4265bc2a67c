import pytest

from domain.club_rules import STANDARD
from projections.rulebook.differences import FullRules
from server.games.pages.rules.examples import examples_under


@pytest.mark.parametrize(
    ("rule", "columns", "damage"),
    [
        ("R3", [2, 3], [0, 0]),
        ("M4", [1, 3], [0, 0]),
        ("M5", [0, 2], [0, 0]),
        ("M7", [1, 2], [0, 0]),
        ("F1", [0, 2], [0, 1]),
        ("F5", [0, 2], [1, 1]),
    ],
)
def test_a_picture_shows_what_its_rule_says(rule, columns, damage):
    players = examples_under(FullRules.of_set(STANDARD))[rule].after.players
    assert [player.at[0] for player in players] == columns
    assert [player.damage for player in players] == damage
