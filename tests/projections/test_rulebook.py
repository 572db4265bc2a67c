import re

import pytest

from projections.language import LANGUAGES
from projections.rulebook import chapters, name_of, names, rule, rules

RULES_PER_CHAPTER = {"C": 9, "S": 7, "R": 5, "L": 5, "M": 9, "F": 7, "E": 7, "G": 5, "H": 2, "D": 4}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_rule_has_a_text(language):
    ids = [f"{letter}{n + 1}" for letter, count in RULES_PER_CHAPTER.items() for n in range(count)]
    assert [each.id for chapter in chapters(language, "knights-1") for each in chapter.rules] == ids
    assert list(rules(language))[: len(ids)] == ids
    assert all(each.title and each.text for each in rules(language).values())


def test_the_russian_is_russian():
    texts = [part.text for each in rules("ru").values() for part in each.parts]
    texts += [each.title for each in rules("ru").values()]
    texts += [name for kind in names("ru").values() for name in kind.values()]
    assert [text for text in texts if not re.search("[а-я]", text)] == []


def test_a_mixed_rule_says_which_part_is_a_house_ruling():
    barrels = rule("M4", "en")
    assert barrels.sources == ("base", "house")
    assert "only through a passage" in barrels.parts[1].text


def test_a_card_from_a_clubs_own_box_keeps_its_name():
    assert name_of("terrain", "hall-a", "ru") == "коридор А"
    assert name_of("terrain", "crypt", "ru") == "crypt"
