"""Text to a Sheet. Each line begins with a keyword, or with the player whose program it is."""

import re
from collections.abc import Callable
from functools import partial

from domain.commands import Pass, Resign, Stop
from domain.limits import MAX_SHEET_LINES, MAX_SHEET_STEPS
from projections.language import Language
from replays.scoresheet import heading, pieces, rounds
from replays.scoresheet.cursor import Cursor, visible
from replays.scoresheet.errors import Source, UnreadableSheet
from replays.scoresheet.phrase import Phrase, _
from replays.scoresheet.sheet import Sheet, Thinking
from replays.scoresheet.terms import read_seat, seats_called, several_players
from replays.scoresheet.words import KEYWORDS, fold

MAX_STEPS = MAX_SHEET_STEPS  # a public name
MAX_LINES = MAX_SHEET_LINES  # a public name

_PROGRAM_EXAMPLE = _("1: forward / loop2 left / attack / wait")


def _read_player(line: Cursor, sheet: Sheet) -> None:
    if sheet.round:
        line.example = _PROGRAM_EXAMPLE
        rounds.read_program(read_seat(line, sheet), line, sheet)
    else:
        heading.read_player(line, sheet)


def _unless_a_name(reader: Callable[[Cursor, Sheet], object], line: Cursor, sheet: Sheet) -> None:
    # A program may begin with its player's name, and that may be this very word.
    if sheet.round and (seat := _seat_named(line, sheet)):
        line.example = _PROGRAM_EXAMPLE
        line.skip_past(":")
        rounds.read_program(seat, line, sheet)
    else:
        reader(line, sheet)


def _reading(option: str) -> Callable[[Cursor, Sheet], object]:
    return partial(_unless_a_name, heading.OPTION_READERS[option])


def _read_barrel(line: Cursor, sheet: Sheet) -> None:
    if sheet.round and line.peek("word"):
        rounds.read_drawn_cards(line, sheet)
    else:
        pieces.read_tokens("barrel", line, sheet)


# Each keyword's reader, and the example that an error shows.
LINES: dict[str, tuple[Callable[[Cursor, Sheet], object], Phrase]] = {
    "note": (lambda line, sheet: line.rest(), _("Note: table 4")),
    "player": (_read_player, _("Player 1: Fox")),
    "players": (heading.read_players, _("Players: Fox, Otter")),
    "ruleset": (partial(_unless_a_name, heading.read_ruleset), _("Ruleset: knights-1")),
    "rounds": (heading.OPTION_READERS["rounds"], _("Rounds: 5")),
    "tokens": (heading.OPTION_READERS["tokens"], _("Tokens: 2")),
    "stunned_knights": (heading.OPTION_READERS["stunned_knights"], _("Stunned: supply")),
    "tie_break": (heading.OPTION_READERS["tie_break"], _("Tiebreak: knights")),
    "knights_at_start": (_reading("knights_at_start"), _("Start: all")),
    "head_on": (_reading("head_on"), _("Oncoming: swap")),
    "chest": (_reading("chest"), _("Chest: once")),
    "stun_reach": (_reading("stun_reach"), _("Stun: adjacent")),
    "repelled_knights": (_reading("repelled_knights"), _("Repelled: gone")),
    "box": (heading.read_box, _("Box spear: lives 3 reach 1 fears paper")),
    "position": (pieces.read_position, KEYWORDS["position"]),
    "gone": (pieces.read_gone, _("Gone: 2")),
    "tile": (pieces.read_tiles, _("Tile: 1,0 SW chest")),
    "drawn": (pieces.read_drawn, _("Drawn: NS")),
    "golem": (pieces.read_golem, _("Golem 1: 0,0 E sword")),
    "knight": (pieces.read_knights, _("Knight 1: 2,0")),
    "barrel": (_read_barrel, _("Barrel 1: 0,1")),
    "logic": (partial(pieces.read_tokens, "logic"), _("Logic 2: 1,1")),
    "round": (rounds.read_round, _("Round 1: loop2")),
    "card": (rounds.read_drawn_cards, _("Card 1: rock")),
    "swap": (rounds.read_swap, _("Swap 1: line 3 card 1 to attack")),
    "steal": (rounds.read_steal, _("Steal 1: from 2 line 3 card 1")),
    "pass": (partial(rounds.read_bare_move, Pass()), _("Pass 1")),
    "thinking": (partial(rounds.read_bare_move, Thinking()), _("Thinking 1")),
    "resign": (partial(rounds.read_bare_move, Resign()), _("Resign 2")),
    "stop": (partial(rounds.read_bare_move, Stop()), KEYWORDS["stop"]),
    "places": (rounds.read_places, _("Places: 2 1")),
}


def parse(text: str) -> Sheet:
    sheet = Sheet()
    lines = text.splitlines()
    if len(lines) > MAX_SHEET_LINES:
        cause = _("The sheet has more than {limit} lines, and no game needs so many.", limit=MAX_SHEET_LINES)
        raise UnreadableSheet(Source(MAX_SHEET_LINES + 1, ""), cause, _("Keep one game to a sheet."))
    for number, typed in enumerate(lines, start=1):
        if typed.strip() and (line := Cursor(Source(number, typed))):
            _read_line(line, sheet)
            line.finish()
            if sheet.steps() > MAX_SHEET_STEPS:
                cause = _("The sheet has more than {limit} steps, and no game has.", limit=MAX_SHEET_STEPS)
                raise UnreadableSheet(line.source, cause, _("Keep one game to a sheet."))
    return sheet


def language_of_sheet(text: str) -> Language:
    """That of most of its keywords."""
    first_words = [found[0] for line in text.splitlines() if (found := re.search(r"[^\W\d_]+", line))]
    languages = [KEYWORDS.language_of(word) for word in first_words]
    return "ru" if languages.count("ru") > languages.count("en") else "en"


def _read_line(line: Cursor, sheet: Sheet) -> None:
    line.example = _PROGRAM_EXAMPLE
    line.lead_with(KEYWORDS)
    word = line.peek("word")
    if keyword := KEYWORDS.exactly(word or ""):
        line.take("word")
        reader, line.example = LINES[keyword]
        reader(line, sheet)
    elif line.peek("number"):
        rounds.read_program(read_seat(line, sheet), line, sheet)
    elif seat := _seat_named(line, sheet):
        line.skip_past(":")
        rounds.read_program(seat, line, sheet)
    elif word and len(seats_called(word, sheet.names)) > 1:
        raise several_players(line, word)
    elif word:
        raise line.unknown(word, KEYWORDS)
    else:
        raise line.expected(_("a keyword or a player's number"))


def _seat_named(line: Cursor, sheet: Sheet) -> int | None:
    """A program may begin with its player's name and a colon, if no other player has that name."""
    typed, colon, _cards = visible(line.source.text).partition(":")
    exact = [seat for seat, name in enumerate(sheet.names, 1) if fold(name).split() == fold(typed).split()]
    seats = exact or seats_called(typed, sheet.names)
    return seats[0] if colon and len(seats) == 1 else None
