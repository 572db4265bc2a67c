"""One disputed line. The page sends the whole position each time, and gets a question or the verdict."""

from itertools import takewhile
from typing import Any

from aiohttp import web

from domain import events as e
from domain.cards import ACTION_CARDS, ACTIONS_AFTER_BONUS, kind_of
from domain.limits import MAX_ROUNDS, MAX_TILES, WAITING_AUDITS
from domain.rules.pieces import knight_placements
from domain.rulesets import FIRST_RULESET, ruleset_named
from projections.explain import Explainer, Selection
from projections.language import Language, translator
from projections.view import view_of
from replays.history import moments
from replays.recording import Recording
from replays.scoresheet import SheetError, read_scoresheet
from replays.scoresheet.disputed_line import DisputedLine, sheet_of
from replays.scoresheet.lacking import next_card_drawn
from server.disputes.cardboard.sheets import READING_RATE
from server.games.rule_sets import offer
from server.http.callers import address_of
from server.http.jobs import in_process
from server.http.roles import ANYONE, PUBLIC
from server.http.routing import Routes, read_json
from server.http.web.pages import language_of, render, render_text
from server.store.keys import STORE

LARGEST_FIGURE_OFFERED = 12
# These follow only from the sheet's one-line programs. At the table, more lines may be left.
_NO_LATER_LINES = ("no_card_to_steal", "no_swap")
# These tell of the sheet that stands in for the table, and not of anything that happened on it.
_BOOKKEEPING = ("line_started", "command_accepted", "question_asked", "deck_shuffled")

pages = Routes()


@pages("GET", "/cardboard/line", PUBLIC)
async def line_page(request: web.Request) -> web.Response:
    ruleset = ruleset_named(request.query.get("ruleset", FIRST_RULESET))
    box = ruleset.box
    sets = await offer(request.app[STORE], language_of(request))
    numbers = {
        "ruleset": ruleset.name,
        "offer": sets,
        "golems": {each.id: box.changed(each.rules.box).golems for each in sets.sets},
        "knights": box.knights,
        "actions": list(ACTION_CARDS),
        "bonuses": ACTIONS_AFTER_BONUS,
        "rounds": MAX_ROUNDS,
        "tiles": MAX_TILES,
        "figure": LARGEST_FIGURE_OFFERED,
    }
    return render(request, "cardboard/line.html", numbers=numbers)


@pages("POST", "/cardboard/line", ANYONE)
async def verdict(request: web.Request) -> web.Response:
    request.app[READING_RATE].spend(address_of(request))
    dispute = await read_json(request, DisputedLine)
    page = await in_process(request, WAITING_AUDITS, _answer, dispute, language_of(request))
    return web.Response(text=page, content_type="text/html")


def _answer(dispute: DisputedLine, language: Language) -> str:
    sheet = sheet_of(dispute, language)
    try:
        game = read_scoresheet(sheet)
    except SheetError as error:
        return render_text("cardboard/fault.html", language, cause=error.cause(language), rule_id=error.rule)
    if not any(isinstance(event, e.LineStarted) for event in game.events):
        _ = translator(language, __name__)
        cause = _("No Golem has a card in this line. Choose at least one.")
        return render_text("cardboard/fault.html", language, cause=cause, rule_id=None)
    if game.missing_draw in ("event", "barrel") or game.state.waiting:
        return render_text("cardboard/question.html", language, **_question(game))
    return render_text("cardboard/verdict.html", language, sheet=sheet, **_explained(game, language))


def _question(game: Recording) -> dict[str, Any]:
    state, deck = game.state, game.missing_draw
    if deck is None:
        places = [choice.at for choice in knight_placements(state)]
        return {"view": view_of(state), "deck": None, "seat": state.waiting[0], "places": places}
    event, left = next_card_drawn(game), set(map(kind_of, state.decks[deck]))
    return {
        "view": view_of(state),
        "deck": deck,
        "seat": event.seat if isinstance(event, e.CardDrawn) else None,
        "places": [event.at],
        "cards": [card for card in state.box.counts(deck) if card in left],
    }


def _explained(game: Recording, language: Language) -> dict[str, Any]:
    # The sheet's programs are one line long, so its round ends where the table's may go on, and with the
    # last round, its game.
    history = list(takewhile(lambda each: not isinstance(each.event, e.RoundEnded), moments(game.records())))
    line = [moment for moment in history if moment.state.line == 1]
    open_ends = {
        record.seq: event
        for record, event, _state in line
        if isinstance(event, e.NothingHappened) and event.reason in _NO_LATER_LINES
    }
    found = Explainer(history, language, lone_line=True).select(Selection(line=1))
    whys = [why for why in found if why.seq not in open_ends and why.kind not in _BOOKKEEPING]
    return {
        "before": view_of(line[0].state, "all"),
        "after": view_of(line[-1].state, "all"),
        "whys": whys,
        "open_ends": list(open_ends.values()),
    }
