"""Each fault is named with its line, its rule and a fix."""

import pickle
import re

import pytest

from domain.refusal import Refusal
from replays.errors import Unreadable
from replays.scoresheet import MAX_SHEET_BYTES, IllegalSheet, SheetError, UnreadableSheet, read_scoresheet

SET_UP = """Players: Fox, Otter
Tile: 0,0 NESW
Tile: 1,0 EW
Tile: 2,0 ESW
Tile: 0,1 NES
Tile: 1,1 NW
Tile: 0,-1 NS
Tile: -1,0 NE
Tile: 2,1 N
Tile: 3,0 SW chest
Golem 1: 0,0 E sword
Golem 2: 2,1 N armoured
Knight 1: 1,0
Knight 2: 0,1
Barrel 2: 2,0
Round 1: condition
1: forward / condition left right / wait / defend
2: attack / wait / left
Card 1: thief
Card: tools
Steal 1: from 2 line 2
Round 2: none
1: wait / left / left / right
2: forward / right / forward
Stop
Places: 1 1
"""
POSITION = """Players: Fox, Otter, Owl
Position
Tiles: 0,0 E / 1,0 EW chest / 2,0 EW / 3,0 W
Golem 1: 0,0 E sword
Golem 2: 3,0 W spear damage 3
Golem 3: out
Knight: 2,0
Round 8: subroutine
1: forward / subroutine left right / wait / defend
2: forward / wait / left / right
Card 2: dragon
Swap 1: line 2 card 3 to attack
"""
BOX_TILES = "Box tile: N\n"

# What is typed, what it becomes, the line blamed, the rule, and words of the message.
ILLEGAL_SET_UPS = [
    ("Fox, Otter", "Fox", 12, "C1", "no player 2"),
    ("Fox, Otter", "a, b, c, d, e", 1, "C1", "more than four"),
    ("Otter\n", "Otter\nRounds: 15\n", 2, "G1", "from 1 to 14"),
    ("Otter\n", "Otter\nRounds: 1\n", 23, "G1", "as in “Rounds: 2”"),
    ("Otter\n", "Otter\nBox luck: none 3\n", 2, "C7", "8 to 1000 cards"),
    ("Otter\n", "Otter\nBox events: rock 3\n", 20, "C4", "no “thief” card left"),
    ("Otter\n", "Otter\nBox luck: none 8\n", 17, "C7", "no “condition” card left"),
    ("Otter\n", "Otter\n" + BOX_TILES * 2, 3, "C2", "all nine"),
    ("Otter\n", "Otter\n" + BOX_TILES * 9, 10, "S4", "No way was found"),
    ("Otter\n", "Otter\nTokens: 0\n", 16, "S7", "nobody gets to do this"),
    ("0,0 NESW", "1,1 NESW", 2, "S1", "lies at 0,0"),
    ("1,0 EW", "0,1 EW", 3, "S3", "can lie so: -1,0 EW; 1,0 EW"),
    ("1,0 EW", "0,0 EW", 3, "S3", "already lies at 0,0"),
    ("1,0 EW", "1,0 NESW", 3, "C2", "These are left"),
    ("Tile: 1,0 EW", "Drawn: NS\nTile: 1,0 EW", 4, "S4", "NS, can be laid"),
    ("0,0 NESW\nTile: 1,0 EW", "0,0 NS\nTile: 1,0 EW", 3, "S4", "goes under the deck"),
    ("Tile: 3,0 SW chest\n", "", 10, "S1", "Only 8 of the nine"),
    ("Golem 1:", "Tile: 5,5 N\nGolem 1:", 11, "S1", "nobody gets to do this"),
    ("Golem 1: 0,0 E sword\n", "", 11, "S5", "player 1 has yet to place a Golem"),
    ("2,1 N armoured", "0,0 N armoured", 12, "S5", "0,0 is not free. See rule S5"),
    ("Knight 1: 1,0", "Knight 1: 7,7", 13, "S6", "no tile at 7,7"),
    ("Barrel 2: 2,0", "Barrel 2: 1,0", 15, "S7", "Free tiles: -1,0; 0,-1; 1,1; 2,0; 3,0"),
    ("Round 1: condition\n", "", 21, "R1", "Round 1 is next"),
    ("Round 1: condition", "1: idle\nRound 1: condition", 16, "R1", "No round has begun"),
    ("Round 1: condition", "Round 1: loop3", 17, "R1", "this round's Bonus is “loop3”"),
    ("/ wait / defend", "/ condition wait back / defend", 17, "R1", "more than once"),
    ("left right", "left", 17, "R3", "after a Condition or a Subroutine, two"),
    ("attack / wait / left", "attack wait left left", 18, "R2", "“attack / wait / left / left”"),
    ("attack / wait / left", "attack / wait / wait", 18, "C6", "Copies in a hand: 1"),
    ("2: attack / wait / left\n", "", 20, "R2", "player 2 has yet to write a program"),
    ("Round 2: none\n", "", 22, "R2", "Is the next “Round” line missing?"),
    ("Card 1: thief\n", "", 16, "M8", "line 1, player 1 meets the Knight at 1,0"),
    ("Card: tools\n", "", 16, "F4", "the Barrel at 2,0 breaks"),
    ("Card 1: thief", "Card 2: thief", 19, "M8", "player 1 who draws next"),
    ("Card: tools", "Card: tools 0,0", 20, "F4", "Barrel at 2,0 breaks next"),
    ("Card: tools", "Card: tools\nCard: rock", 21, "M8", "nobody draws this card"),
    ("Stop", "Card: bomb\nStop", 25, "F4", "no more Barrels break"),
    ("Steal 1: from 2 line 2\n", "", 22, "E5", "has yet to steal a card"),
    ("from 2 line 2", "from 2 line 1", 21, "E5", "already run. See rule E5"),
    ("from 2 line 2", "from 2 line 4", 21, "E5", "line 2 card 1; line 3 card 1"),
    ("from 2 line 2", "from 1 line 2", 21, "E5", "can be robbed: 2"),
    ("Stop", "Resign 1\nStop", 26, "G1", "ended by now"),
    ("Stop\n", "", 25, "R1", "Round 3 has not begun"),
    ("Places: 1 1", "Places: 1 2", 26, "G2", "places are 1 1"),
]
ILLEGAL_POSITIONS = [
    ("Golem 3: out\n", "", 2, "S5", "no Golem for player 3"),
    ("3,0 W spear damage 3", "out", 2, "G1", "fewer than two"),
    ("damage 3", "damage 4", 5, "F7", "Golem is out"),
    ("3,0 W spear", "0,0 W spear", 5, "S5", "taken by line 4"),
    ("Knight: 2,0", "Knight: 2,1", 7, "S6", "no tile at 2,1"),
    ("Knight: 2,0", "Knight: 2,0\nBarrel: 2,0", 8, "S7", "taken by line 7"),
    ("Knight: 2,0", "Knight: 2,0\nGone: 4", 7, "C5", "no more than 0"),
    ("3,0 W\n", "3,0 W\nTile: 3,0 N\n", 4, "S3", "taken by line 3"),
    ("Round 8", "Round 9", 8, "G1", "ends with round 8"),
    ("Card 2", "3: wait\nCard 2", 11, "G1", "ended by now"),
    ("1: forward", "3: wait\n1: forward", 9, "F7", "Player 3 is out"),
    ("to attack", "to wait", 12, "E6", "swapped for: forward, back, left, attack, defend"),
    ("card 3", "card 1", 12, "E6", "no such card"),
]
UNREADABLE = [
    ("Knight: 2,0", "Knigt: 2,0", 7, None, "Did you mean “Knight”?"),
    ("Knight: 2,0", "Knight: 2", 7, None, "a place as two numbers"),
    ("Knight: 2,0", "Knight: - 2,0", 7, None, "may or may not be a minus"),
    ("Knight: 2,0", "Knight: 2,0 ?", 7, None, "“?” stands where"),
    ("Knight: 2,0", "Knight: 2," + "9" * 1500, 7, None, "too long"),
    ("Knight: 2,0", "x" * 3000, 7, None, "longer than 2000"),
    ("Knight: 2,0", "Golem 1: 2,0 E sword", 7, None, "said this already"),
    ("0,0 E sword", "0,0 sword", 4, None, "the way the Golem faces"),
    ("0,0 E sword", "0,0 E W sword", 4, None, "same thing twice"),
    ("Position\n", "", 4, None, "only of a position"),
    ("0,0 E /", "0,0 /", 3, None, "open sides"),
    ("8: subroutine", "8", 8, "R1", "which luck card"),
    ("8: subroutine", "8: loop", 8, "R3", "“loop2” or “loop3”"),
    ("2: forward", "2: на", 10, None, "may mean any of: back, left, right"),
    ("2: forward", "2: B", 10, None, "may mean any of: forward, back"),
    ("2: forward", "2: jump", 10, None, "Write one of: forward, back"),
    (" card 3", "", 12, "E6", "more than one card"),
    ("Knight: 2,0", "Knight: 2,0\n" * 6000, 5003, None, "more than 5000 steps"),
    ("Owl", "x" * 65, 1, None, "1 to 64 characters"),
]
CASES = [
    *[(IllegalSheet, SET_UP, *case) for case in ILLEGAL_SET_UPS],
    *[(IllegalSheet, POSITION, *case) for case in ILLEGAL_POSITIONS],
    *[(UnreadableSheet, POSITION, *case) for case in UNREADABLE],
]


def fault_in(sheet):
    with pytest.raises(SheetError) as raised:
        read_scoresheet(sheet)
    return raised.value


def test_the_sheets_are_sound_before_they_are_spoiled():
    assert read_scoresheet(SET_UP).state.places == (1, 1)
    assert read_scoresheet(POSITION).state.places == (1, 2, 3)


@pytest.mark.parametrize(
    ("kind", "sheet", "old", "new", "line", "rule", "words"), CASES, ids=[case[-1] for case in CASES]
)
def test_a_fault_is_located(kind, sheet, old, new, line, rule, words):
    assert old in sheet
    error = fault_in(sheet.replace(old, new, 1))
    assert words in error.say("en")
    assert (type(error), error.line, error.rule) == (kind, line, rule)
    assert not re.search("[a-z]{3}", re.sub("«.*?»", "", error.say("ru")))


def test_callers_can_tell_unreadable_from_illegal():
    assert isinstance(fault_in("Playrs: a, b"), Unreadable)
    refusal = fault_in("Players: a")
    assert isinstance(refusal, Refusal)
    assert (refusal.code, refusal.message) == ("illegal", refusal.say("en"))


def test_an_error_survives_the_trip_from_another_process():
    error = fault_in("Игроки: Лиса")
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), copy.say("en")) == (IllegalSheet, str(error), error.say("en"))


def test_an_error_speaks_the_sheets_language_unless_asked():
    assert str(fault_in("Игроки: Лиса, Выдра\nРаундов: 20")).startswith("Протокол, строка 2.")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"PK\x03\x04 a Word file", "not plain text"),
        (b"{\\rtf1 Players: a, b}", "not plain text"),
        (b"#" * (MAX_SHEET_BYTES + 1), "larger than 256 KiB"),
        ("Игроки: Лиса, Выдра\nРаун\0дов: 3".encode(), "Line 2 of the scoresheet: This is a document"),
        (b"Note: a\n" * 10_001, "more than 10000 lines"),
        (b"", "two to four players"),
    ],
    ids=["docx", "rtf", "huge", "damaged", "long", "empty"],
)
def test_a_file_that_is_no_scoresheet(content, words):
    assert words in str(fault_in(content))
