"""The lines of play: rounds, programs, cards drawn, and what players then decide."""

from typing import cast

from domain.cards import ACTIONS_AFTER_BONUS, Card, Deck
from domain.commands import Command, Default, HandIn, Steal, Stop, Swap
from domain.limits import MAX_ROUNDS
from replays.scoresheet.cursor import Cursor
from replays.scoresheet.errors import IllegalSheet, UnreadableSheet
from replays.scoresheet.phrase import _
from replays.scoresheet.sheet import DrawnCard, Move, Noted, Sheet, Thinking
from replays.scoresheet.terms import read_card, read_seat, said_twice, seats_called
from replays.scoresheet.words import BARREL_CARDS, IDLE, LUCK, PROGRAM_CARDS, drawn_words

# A swap or a steal may leave out the card, which is plain when its line has only one.
NO_CARD = 0


def read_round(line: Cursor, sheet: Sheet) -> None:
    number = line.figure(1, MAX_ROUNDS, "G1")
    if number != sheet.round + 1 and not sheet.arranging:
        raise IllegalSheet(
            line.source,
            _("Round {due} is next, not round {number}.", due=sheet.round + 1, number=number),
            _("Write the rounds in order. A sheet that starts later needs a “Position”."),
            "R1",
        )
    line.skip("bonus")
    if not line:
        raise UnreadableSheet(
            line.source,
            _("The round does not say which luck card was turned up."),
            _("Write its Bonus after the number, or “none”."),
            "R1",
        )
    sheet.luck.append(DrawnCard(line.source, number, "luck", read_card(line, LUCK)))
    line.skip("bonus")


def read_program(seat: int, line: Cursor, sheet: Sheet) -> None:
    command: Command
    if IDLE.exactly(line.peek("word") or ""):
        line.take("word")
        command = Default()
    elif line.peek("number") == "1":
        command = HandIn(_numbered_lines(line))
    else:
        command = HandIn(_lines_between_bars(line) if line.holds("bar") else _lines_by_count(line))
    sheet.moves.append(Move(line.source, sheet.round, seat, command))


def _numbered_lines(line: Cursor) -> tuple[tuple[Card, ...], ...]:
    """As `explain` prints a program: 1) forward; 2) loop2 left."""
    lines: list[tuple[Card, ...]] = []
    while line:
        if line.peek("number") != str(len(lines) + 1):
            raise line.expected(_("the number {number}", number=len(lines) + 1))
        line.take("number")
        cards = [read_card(line, PROGRAM_CARDS)]
        while line.peek("word"):
            cards.append(read_card(line, PROGRAM_CARDS))
        line.take("bar")
        lines.append(tuple(cast("list[Card]", cards)))
    return tuple(lines)


def _lines_between_bars(line: Cursor) -> tuple[tuple[Card, ...], ...]:
    lines = []
    while line:
        if not line.take("bar"):
            lines.append(tuple(_cards(line)))
    return tuple(lines)


def _lines_by_count(line: Cursor) -> tuple[tuple[Card, ...], ...]:
    """R3 says how many cards follow a Bonus, so no mark is needed between the lines."""
    cards, lines = _cards(line), []
    while cards:
        length = 1 + ACTIONS_AFTER_BONUS.get(cards[0], 0)
        lines.append(tuple(cards[:length]))
        del cards[:length]
    return tuple(lines)


def _cards(line: Cursor) -> list[Card]:
    cards = [read_card(line, PROGRAM_CARDS)]
    while line and not line.peek("bar"):
        cards.append(read_card(line, PROGRAM_CARDS))
    return cast("list[Card]", cards)


def read_drawn_cards(line: Cursor, sheet: Sheet) -> None:
    word, cards = line.peek("word") or "", drawn_words(sheet.ruleset)
    named = seats_called(word, sheet.names) and not cards.meanings(word)
    seat = read_seat(line, sheet) if line.peek("number") or named else None
    while True:
        card = line.word(cards)
        deck: Deck = "barrel" if card in BARREL_CARDS.spellings else "event"
        at = line.place() if line.peek("number") else None
        sheet.cards.append(DrawnCard(line.source, sheet.round, deck, card, seat, at))
        if not line.take("bar") and not line:
            return


def read_swap(line: Cursor, sheet: Sheet) -> None:
    seat = read_seat(line, sheet)
    number, card = _line_and_card(line)
    line.skip("to")
    swap = Swap(number, card, cast(Card, read_card(line, PROGRAM_CARDS)))
    sheet.moves.append(Move(line.source, sheet.round, seat, swap))


def read_steal(line: Cursor, sheet: Sheet) -> None:
    seat = read_seat(line, sheet)
    line.skip("from")
    victim = read_seat(line, sheet)
    sheet.moves.append(Move(line.source, sheet.round, seat, Steal(victim, *_line_and_card(line))))


def _line_and_card(line: Cursor) -> tuple[int, int]:
    line.skip("line")
    number = line.number()
    line.skip("card")
    return number, line.figure(1, 3, "R3") if line.peek("number") else NO_CARD


def read_bare_move(command: Command | Thinking, line: Cursor, sheet: Sheet) -> None:
    seat = None if isinstance(command, Stop) else read_seat(line, sheet)
    sheet.moves.append(Move(line.source, sheet.round, seat, command))


def read_places(line: Cursor, sheet: Sheet) -> None:
    if sheet.places:
        raise said_twice(line.source)
    sheet.places = Noted(line.source, tuple(abs(line.number()) for _name in sheet.names))
