import re

import pytest

from projections.language import ROOT
from replays.scoresheet import SheetError, read_scoresheet, words
from replays.scoresheet.parser import parse

PAGE = (ROOT / "docs/scoresheets.md").read_text(encoding="utf-8")
*SOUND_SHEETS, FAULTY_SHEET = re.findall(r"```scoresheet\n(.*?)```", PAGE, re.S)
LINE_PAIRS = re.findall(r"(?m)^\| `([^`]+)` \| `([^`]*[а-я][^`]*)` \|", PAGE)


@pytest.mark.parametrize("sheet", SOUND_SHEETS, ids=["position", "set-up"])
def test_the_examples_are_whole_games(sheet):
    assert read_scoresheet(sheet).state.places == (1, 2)


def test_the_error_is_the_one_shown():
    with pytest.raises(SheetError) as raised:
        read_scoresheet(FAULTY_SHEET)
    assert str(raised.value).split() == re.search(r"```error\n(.*?)```", PAGE, re.S)[1].split()


def meaning_of(line):
    """What the line adds to a sheet, without the text that it was typed as and the names in it."""
    heading = "" if re.match("Player|Игрок", line) else "Players: a, b, c\n"
    heading += "Position\n" * bool(re.search("damage|поломок|out$|Gone|ыбыл", line))
    if re.match("Places|Места", line):
        heading = "Players: a, b\n"
    return re.sub(r"(text|name)='.*?'|Fox|Otter|Лиса|Выдра", "", repr(parse(heading + line)))


@pytest.mark.parametrize(("english", "russian"), LINE_PAIRS, ids=[english for english, _ in LINE_PAIRS])
def test_a_row_of_the_tables_means_the_same_in_both_languages(english, russian):
    assert meaning_of(english) == meaning_of(russian)


def test_the_tables_have_every_keyword():
    shown = {words.KEYWORDS.exactly(re.match(r"\w+", english)[0]) for english, _ in LINE_PAIRS}
    assert set(words.KEYWORDS.spellings) <= shown
