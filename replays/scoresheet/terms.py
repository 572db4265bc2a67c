"""The small parts that several kinds of line share."""

import re
from collections import Counter
from collections.abc import Sequence

from domain.dungeon import Tile
from domain.geometry import in_compass_order
from domain.limits import MAX_NAME_LENGTH
from replays.scoresheet.cursor import MAX_QUOTED, Cursor, unquoted
from replays.scoresheet.errors import IllegalSheet, Source, UnreadableSheet
from replays.scoresheet.phrase import _
from replays.scoresheet.sheet import Sheet
from replays.scoresheet.words import DIRECTIONS, TILE_MARKS, Words, fold, together

_FACE_WORDS = together(DIRECTIONS, TILE_MARKS)
_CASE_ENDING = re.compile(fold("(?<=..)(ой|ей|[аяыиеуюйь])$"))


def read_seat(line: Cursor, sheet: Sheet) -> int:
    if line.peek("number") is None:
        return _read_name(line, sheet)
    seat = line.number()
    if not 1 <= seat <= len(sheet.names):
        raise IllegalSheet(
            line.source,
            _("This game has no player {seat}.", seat=seat),
            _("Name every player at the top of the sheet, as in “Players: Fox, Otter”."),
            "C1",
        )
    return seat


def _read_name(line: Cursor, sheet: Sheet) -> int:
    """Takes as many words as still name a player."""
    typed, seats = "", []
    while (word := line.peek("word")) and (longer := seats_called(f"{typed} {word}", sheet.names)):
        line.take("word")
        typed, seats = f"{typed} {word}".strip(), longer
    if not seats:
        raise line.expected(_("the player's number or name"))
    if len(seats) > 1:
        raise several_players(line, typed)
    return seats[0]


def seats_called(typed: str, names: Sequence[str]) -> list[int]:
    """By any of the name's words, in any Russian case. So “Александра” is also Александр's."""
    said = _stems(typed)
    return [seat for seat, name in enumerate(names, start=1) if said and said <= _stems(name)]


def _stems(name: str) -> Counter[str]:
    return Counter(_CASE_ENDING.sub("", word) for word in fold(name).split())


def several_players(line: Cursor, typed: str) -> UnreadableSheet:
    cause = _("“{name}” may be more than one of the players.", name=typed[:MAX_QUOTED])
    return UnreadableSheet(line.source, cause, _("Write the player's number."))


def read_seat_before_place(line: Cursor, sheet: Sheet) -> int | None:
    """Places are pairs of numbers, so an odd one out is a seat."""
    if seats_called(line.peek("word") or "", sheet.names):
        return read_seat(line, sheet)
    return read_seat(line, sheet) if line.numbers_ahead() % 2 and line.numbers_ahead() > 1 else None


def read_card(line: Cursor, words: Words[str]) -> str:
    line.skip("turn")
    # "loopx2" has the x of "times" stuck to it.
    word = line.peek("word") or ""
    if fold(word).endswith("x") and words.exactly(word[:-1]) == "loop":
        line.take("word")
    elif (card := line.word(words)) != "loop":
        return card
    line.skip("times")
    times = abs(line.number()) if line.peek("number") else None
    if times not in (2, 3):
        raise UnreadableSheet(
            line.source,
            _("The Loop does not say how many times it runs."),
            _("Write “loop2” or “loop3”."),
            "R3",
        )
    return f"loop{times}"


def read_face(line: Cursor) -> tuple[Tile, str | None]:
    """A terrain card's open sides and chest, and its name if that is given."""
    marks: list[str] = []
    name = None
    while True:
        if line.take_west():
            marks.append("W")
        elif quoted := line.take("quoted"):
            name = checked_name(line, unquoted(quoted))
        elif sides := _sides_in(line.peek("word") or ""):
            line.take("word")
            marks += sides
        elif line.peek("word"):
            marks.append(line.word(_FACE_WORDS))
        else:
            break
    exits = in_compass_order(marks)
    if bool(exits) == ("closed" in marks):
        raise line.expected(_("the tile's open sides"))
    if len(set(marks)) < len(marks):
        raise line.misread(_("The line says the same thing twice."))
    return Tile(exits, "chest" in marks), name


def _sides_in(word: str) -> list[str]:
    """NES or СВЮ. Letters of both compasses at once are the start of some other word."""
    if len({DIRECTIONS.language_of(letter) for letter in word}) > 1:
        return []
    return [side for letter in word if (side := DIRECTIONS.exactly(letter))]


def checked_name(line: Cursor, name: str) -> str:
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise line.misread(_("A name has 1 to {limit} characters.", limit=MAX_NAME_LENGTH))
    return name


def said_twice(source: Source) -> UnreadableSheet:
    return UnreadableSheet(
        source, _("The sheet has said this already."), _("Keep only the one that is right.")
    )
