"""The lines that put things on the table: moves of the set-up, or the parts of a given position."""

from typing import Any

import msgspec
from msgspec import UNSET

from domain.cards import TokenKind
from domain.commands import PlaceGolem, PlaceKnight, PlaceToken
from domain.geometry import Place
from domain.limits import MAX_GOLEM_FIGURE
from domain.scenario import PlacedGolem, PlacedTile, PlacedToken
from replays.scoresheet.cursor import Cursor
from replays.scoresheet.errors import UnreadableSheet
from replays.scoresheet.phrase import _
from replays.scoresheet.sheet import Move, Noted, PositionNotes, Sheet, TerrainCard
from replays.scoresheet.terms import read_face, read_seat, read_seat_before_place, said_twice
from replays.scoresheet.words import DIRECTIONS, GOLEM_MARKS, GOLEMS, fold, together

_GOLEM_WORDS = together(DIRECTIONS, GOLEMS, GOLEM_MARKS)


def read_position(line: Cursor, sheet: Sheet) -> None:
    if sheet.position:
        raise said_twice(line.source)
    if sheet.moves or sheet.luck or sheet.terrain:
        raise UnreadableSheet(
            line.source, _("Play has begun already."), _("Move “Position” above the first tile.")
        )
    sheet.position = PositionNotes(line.source)


def read_gone(line: Cursor, sheet: Sheet) -> None:
    position = _position(line, sheet)
    if position.knights_gone:
        raise said_twice(line.source)
    position.knights_gone = Noted(line.source, line.figure(0, 4, "C5"))


def read_tiles(line: Cursor, sheet: Sheet) -> None:
    while True:
        at = line.place()
        face, name = read_face(line)
        if position := sheet.arranging:
            position.tiles.append(Noted(line.source, PlacedTile(at, face.exits, face.chest or UNSET)))
        else:
            sheet.terrain.append(TerrainCard(line.source, face, name, at))
            sheet.moves.append(Move(line.source, sheet.round, None, sheet.terrain[-1]))
        if not line.take("bar") and not line:
            return


def read_drawn(line: Cursor, sheet: Sheet) -> None:
    sheet.terrain.append(TerrainCard(line.source, *read_face(line)))


def read_golem(line: Cursor, sheet: Sheet) -> None:
    if line.numbers_ahead() == 2:
        raise line.misread(_("A Golem needs its player's number, then a place as two numbers."))
    seat = read_seat(line, sheet)
    facts = _golem_facts(line)
    if facts.keys() <= {"at", "facing", "golem"} and not sheet.arranging:
        sheet.moves.append(Move(line.source, sheet.round, seat, PlaceGolem(**facts)))
        return
    golems = _position(line, sheet).golems
    if seat in golems:
        raise said_twice(line.source)
    golems[seat] = Noted(line.source, None if "out" in facts else msgspec.convert(facts, PlacedGolem))


def _golem_facts(line: Cursor) -> dict[str, Any]:
    facts: dict[str, Any] = {}
    while line:
        # Once the facing is known, the С of “с мечом” is not north.
        if "facing" in facts and fold(line.peek("word") or "") == fold("с") and GOLEMS.exactly(line.second()):
            line.take("word")
        name, value = _golem_fact(line)
        if name in facts:
            raise line.misread(_("The line says the same thing twice."))
        facts[name] = value
    needs = {
        "at": _("a place as two numbers"),
        "facing": _("the way the Golem faces"),
        "golem": _("the Golem's type"),
    }
    for name, wanted in needs.items():
        if name not in facts and "out" not in facts:
            raise line.expected(wanted)
    return facts


def _golem_fact(line: Cursor) -> tuple[str, object]:
    if line.numbers_ahead() == 1 and line.take_west():
        return "facing", "W"
    if line.numbers_ahead() == 1 and GOLEM_MARKS.exactly(line.second()) == "damage":
        raise line.misread(_("The number goes after its word, as in “damage 2”."))
    if line.peek("number"):
        return "at", line.place()
    word = line.word(_GOLEM_WORDS)
    if word in DIRECTIONS.spellings:
        return "facing", word
    if word in GOLEMS.spellings:
        return "golem", word
    if word in ("greed", "out"):
        return word, True
    return word, line.figure(0, MAX_GOLEM_FIGURE, "F7" if word == "damage" else "G3")


def read_knights(line: Cursor, sheet: Sheet) -> None:
    seat = read_seat_before_place(line, sheet)
    for at in _places(line):
        if position := sheet.arranging:
            position.knights.append(Noted(line.source, at))
        else:
            sheet.moves.append(Move(line.source, sheet.round, seat, PlaceKnight(at)))


def read_tokens(kind: TokenKind, line: Cursor, sheet: Sheet) -> None:
    line.skip("token")
    seat = read_seat_before_place(line, sheet)
    for at in _places(line):
        if position := sheet.arranging:
            position.tokens.append(Noted(line.source, PlacedToken(at, kind)))
        else:
            sheet.moves.append(Move(line.source, sheet.round, seat, PlaceToken(at, kind)))


def _places(line: Cursor) -> list[Place]:
    places = [line.place()]
    while line.take("bar") or line:
        places.append(line.place())
    return places


def _position(line: Cursor, sheet: Sheet) -> PositionNotes:
    if sheet.arranging is None:
        raise UnreadableSheet(
            line.source,
            _("This can be said only of a position that the game starts from."),
            _("Put the line “Position” above the tiles, and this line above the first round."),
        )
    return sheet.arranging
