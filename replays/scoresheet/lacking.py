"""What a game that has not ended needs next."""

from typing import NamedTuple

from domain.cards import kind_of
from domain.chance import Written
from domain.commands import Draw
from domain.decide import decide
from domain.events import BarrelBroken, CardDrawn, CommandAccepted, QuestionAsked
from domain.evolve import fold
from replays.recording import Recording
from replays.scoresheet.phrase import Phrase, _, joined
from replays.scoresheet.words import place_word


class Lack(NamedTuple):
    cause: Phrase
    fix: Phrase
    rule: str


def why_unfinished(game: Recording) -> Phrase:
    cause, fix, _rule = what_is_lacking(game)
    return joined([_("The game is unfinished."), cause, fix])


def what_is_lacking(game: Recording) -> Lack:
    state = game.state
    if game.missing_draw == "terrain":
        return Lack(
            _("Only {laid} of the nine tiles have been laid.", laid=len(state.tiles)),
            _("Write the rest, or put the line “Position” above the tiles to give the dungeon as it lies."),
            "S1",
        )
    if game.missing_draw == "luck":
        number = state.round + 1
        return Lack(
            _("Round {round} has not begun.", round=number),
            _("Begin it with its luck card, as in “Round {round}: loop2”, or write “Stop”.", round=number),
            "R1",
        )
    if game.missing_draw:
        return _card_lacking(game)
    question = next(event for event in reversed(game.events) if isinstance(event, QuestionAsked))
    return Lack(*_answer_lacking(game), question.rule)


def next_card_drawn(game: Recording) -> CardDrawn | BarrelBroken:
    """Who draws the missing card, and where. The rules show it when given any card in its place."""
    assert game.missing_draw in ("event", "barrel")
    given = [(index, event) for index, event in enumerate(game.events) if isinstance(event, CommandAccepted)]
    index, last = next(pair for pair in reversed(given) if not isinstance(pair[1].command, Draw))
    assert not isinstance(last.command, Draw)
    draws = [event.command for at, event in given if at > index and isinstance(event.command, Draw)]
    draws.append(Draw(game.missing_draw, kind_of(game.state.decks[game.missing_draw][0])))
    events = decide(fold(game.events[:index]), last.seat, last.command, Written(draws), last.by).events
    return next(
        event for event in events[len(game.events) - index :] if isinstance(event, CardDrawn | BarrelBroken)
    )


def _card_lacking(game: Recording) -> Lack:
    event = next_card_drawn(game)
    moment = {"round": game.state.round, "line": game.state.line, "at": place_word(event.at)}
    if isinstance(event, CardDrawn):
        return Lack(
            _(
                "In round {round}, line {line}, player {seat} meets the Knight at {at} and draws a card.",
                seat=event.seat,
                **moment,
            ),
            _("Add it to that round, as in “Card {seat}: rock”.", seat=event.seat),
            "M8",
        )
    return Lack(
        _("In round {round}, line {line}, the Barrel at {at} breaks and shows its card.", **moment),
        _("Add it to that round, as in “Card: splinters”."),
        event.rule,
    )


def _answer_lacking(game: Recording) -> tuple[Phrase, Phrase]:
    state, seat = game.state, game.state.waiting[0]
    needs = {
        "tile": (_("lay a tile"), _("Tile: 1,0 SW chest")),
        "golem": (_("place a Golem"), _("Golem {seat}: 0,0 E sword", seat=seat)),
        "knight": (_("place a Knight"), _("Knight {seat}: 2,0", seat=seat)),
        "token": (_("lay a token or pass"), _("Pass {seat}", seat=seat)),
        "program": (_("write a program"), _("{seat}: forward / left / attack / wait", seat=seat)),
        "thief": (_("steal a card"), _("Steal {seat}: from 2 line 3 card 1", seat=seat)),
    }
    deed, example = needs.get(state.ask or "", (_("swap a card or pass"), _("Pass {seat}", seat=seat)))
    if state.round:
        cause = _(
            "In round {round}, player {seat} has yet to {deed}.", round=state.round, seat=seat, deed=deed
        )
    else:
        cause = _("In the set-up, player {seat} has yet to {deed}.", seat=seat, deed=deed)
    return cause, _("Add a line such as “{line}”.", line=example)
