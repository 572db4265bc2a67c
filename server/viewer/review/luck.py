"""The luck of a card is the chance after it, less the mean chance over all the cards that might have come.

So it averages zero, however rough the chances are.
"""

from collections.abc import Iterator
from math import fsum

from domain import events as e
from domain.state import State
from server.bots.engine.chances import Chances, Odds, expected, odds_of
from server.bots.engine.positions import Positions, Spread
from server.bots.routes import Routes
from server.viewer.review.graph import before_the_bonus, chances_in
from server.viewer.review.rounds import Round, Step


def luck_of(rounds: list[Round], routes: Routes) -> Chances:
    draws = [luck for round_ in rounds for luck in _draws(round_, routes)]
    return tuple(map(fsum, zip(*draws, strict=True)))


def _draws(round_: Round, routes: Routes) -> Iterator[Chances]:
    yield _less(chances_in(round_.start, routes), before_the_bonus(round_, routes))
    # The odds of each event card that is drawn and not yet settled, as they were when it was drawn.
    waiting: list[Odds] = []
    for index, (before, event, _) in enumerate(round_.steps):
        if isinstance(event, e.LineStarted) and (barrels := _barrels_broken(round_.steps[index + 1 :])):
            yield _luck_of_barrels(before, event, barrels, routes)
        elif isinstance(event, e.CardDrawn):
            waiting.append(odds_of(before.decks["event"]))
        elif isinstance(event, e.CardSettled):
            yield _luck_of_event_card(before, event.card, waiting.pop(0), routes)


def _barrels_broken(steps: list[Step]) -> tuple[str, ...]:
    """The cards that they show, as far as the next line."""
    cards = []
    for step in steps:
        if isinstance(step.event, e.LineStarted):
            break
        if isinstance(step.event, e.BarrelBroken):
            cards.append(step.event.card)
    return tuple(cards)


def _luck_of_barrels(before: State, line: e.LineStarted, shown: tuple[str, ...], routes: Routes) -> Chances:
    positions = Positions(before, routes)
    outcomes = {
        cards: (_played_on(positions, positions.settled(state), before, line.line), odds)
        for cards, state, odds in positions.fights(positions.start, line.cards)
    }
    mean = expected(outcomes.values())
    # A scoresheet may stop at a chain of bombs, before its last card.
    return _less(outcomes[shown][0] if shown in outcomes else mean, mean)


def _luck_of_event_card(before: State, drawn: str, cards: Odds, routes: Routes) -> Chances:
    # Any later card of the line is still unknown here, so its own odds must not show which it was.
    positions = Positions(before, routes, event_odds=cards)
    outcomes = {
        card: (_played_on(positions, positions.settled(before, ((card, 1.0),)), before, before.line), odds)
        for card, odds in cards
    }
    return _less(outcomes[drawn][0], expected(outcomes.values()))


def _played_on(positions: Positions, spread: Spread, state: State, lines_run: int) -> Chances:
    """The programs lie on the table by then, so the rest of the round is played as they were written."""
    return positions.chances_after(spread, [(player.program or ())[lines_run:] for player in state.players])


def _less(one: Chances, other: Chances) -> Chances:
    return tuple([a - b for a, b in zip(one, other, strict=True)])
