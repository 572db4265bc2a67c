"""The lines that come before play: the players, the ruleset, the options and the club's box."""

import re
from functools import partial
from typing import Any

from domain.cards import ACTION_CARD_COUNT
from domain.limits import MAX_DECK_CARDS, MAX_GOLEM_FIGURE, MAX_ROUNDS
from domain.rulesets import all_rulesets
from replays.scoresheet.cursor import MAX_QUOTED, QUOTED, Cursor, unquoted
from replays.scoresheet.errors import IllegalSheet, UnreadableSheet
from replays.scoresheet.phrase import _, joined
from replays.scoresheet.sheet import Noted, Sheet, TerrainCard
from replays.scoresheet.terms import checked_name, read_card, read_face, said_twice
from replays.scoresheet.words import (
    ATTACKS,
    BOX_DECKS,
    FIGURES,
    GOLEMS,
    LUCK,
    NONE,
    OPTION_VALUES,
    Words,
    event_words,
    fold,
    together,
)

MAX_PLAYERS = 4

_OPENING = re.compile(r"\s*[-–—:.=)]?\s*")
_COMMENT = re.compile(rf"(?:{QUOTED})|(?P<comment>#|//)")
_LISTED_NAME = re.compile(rf"\s*({QUOTED}|[^,;]+)")
_OTHER_SEPARATOR = re.compile(r"/| (?:and|и) ", re.IGNORECASE)
_BOX_PARTS = together(GOLEMS, BOX_DECKS)
_FIGURE_RANGES = {
    "lives": (1, MAX_GOLEM_FIGURE),
    "lines": (1, ACTION_CARD_COUNT),
    "strike": (0, MAX_GOLEM_FIGURE),
    "reach": (1, MAX_GOLEM_FIGURE),
}
_OPTION_RANGES = {"rounds": (1, MAX_ROUNDS, "G1"), "tokens": (0, 2, "S7")}


def read_player(line: Cursor, sheet: Sheet) -> None:
    due = len(sheet.names) + 1
    if line.number() != due:
        raise line.misread(_("Players are listed in order, and player {seat} is next.", seat=due))
    _add_player(line, sheet, _typed_text(line))


def read_players(line: Cursor, sheet: Sheet) -> None:
    if sheet.names:
        raise said_twice(line.source)
    names = _LISTED_NAME.findall(_typed_text(line)) or [""]
    # “Fox, Otter and Owl”: the last separator may be a word.
    last = names.pop()
    for name in [*names, *([last] if re.fullmatch(QUOTED, last) else _OTHER_SEPARATOR.split(last))]:
        _add_player(line, sheet, name.strip())


def _typed_text(line: Cursor) -> str:
    text = _OPENING.sub("", line.rest(), count=1)
    comment = next((found.start() for found in _COMMENT.finditer(text) if found["comment"]), None)
    return text[:comment].strip().rstrip("\x1a")


def _add_player(line: Cursor, sheet: Sheet, typed: str) -> None:
    if len(sheet.names) == MAX_PLAYERS:
        raise IllegalSheet(
            line.source, _("The sheet names more than four players."), _("Keep one game to a sheet."), "C1"
        )
    name = unquoted(typed) if re.fullmatch(QUOTED, typed) else " ".join(typed.split())
    sheet.names.append(checked_name(line, name))
    sheet.last_player = line.source


def read_ruleset(line: Cursor, sheet: Sheet) -> None:
    if sheet.named_ruleset:
        raise said_twice(line.source)
    if sheet.box.decks or sheet.cards or sheet.luck:
        cause = _("The ruleset must be named before any card.")
        raise UnreadableSheet(line.source, cause, _("Move this line to the top of the sheet."))
    typed = _typed_text(line)
    # A phone may turn the hyphen into a dash, and capitalise the word.
    name = fold(re.sub(r"[\s\-‐‑‒–—−]+", "-", typed))
    sheet.named_ruleset = next((each for each in all_rulesets() if fold(each.name) == name), None)
    if sheet.named_ruleset is None:
        raise UnreadableSheet(
            line.source,
            _("The ruleset “{name}” is unknown. A newer Parobots may have it.", name=typed[:MAX_QUOTED]),
            _("These are known: {names}.", names=joined([each.name for each in all_rulesets()], ", ")),
        )


def _read_option(name: str, line: Cursor, sheet: Sheet) -> None:
    if name in sheet.options:
        raise said_twice(line.source)
    is_number = name in _OPTION_RANGES
    sheet.options[name] = line.figure(*_OPTION_RANGES[name]) if is_number else line.word(OPTION_VALUES[name])


OPTION_READERS = {name: partial(_read_option, name) for name in (*_OPTION_RANGES, *OPTION_VALUES)}


def read_box(line: Cursor, sheet: Sheet) -> None:
    part = line.word(_BOX_PARTS)
    if part == "terrain":
        sheet.box.terrain.append(TerrainCard(line.source, *read_face(line)))
    elif part in BOX_DECKS.spellings:
        counts = sheet.box.decks.setdefault(part, Noted(line.source, {})).value
        _read_counts(line, part, counts, event_words(sheet.ruleset) if part == "event" else LUCK)
    else:
        _read_figures(line, sheet.box.golems.setdefault(part, {}))


def _read_counts(line: Cursor, deck: str, counts: dict[str, int], cards: Words[str]) -> None:
    while line:
        card = read_card(line, cards)
        if card in counts:
            raise said_twice(line.source)
        line.skip("times")
        counts[card] = line.figure(0, MAX_DECK_CARDS, "C4" if deck == "event" else "C7")


def _read_figures(line: Cursor, figures: dict[str, Any]) -> None:
    while line:
        name = line.word(FIGURES)
        if name in figures:
            raise said_twice(line.source)
        figures[name] = _read_fears(line) if name == "broken_by" else line.figure(*_FIGURE_RANGES[name], "C3")


def _read_fears(line: Cursor) -> tuple[str, ...]:
    if NONE.exactly(line.peek("word") or ""):
        line.take("word")
        return ()
    cards = [line.word(ATTACKS)]
    while line.peek("word") and not FIGURES.meanings(line.peek("word") or ""):
        cards.append(line.word(ATTACKS))
    return tuple(cards)
