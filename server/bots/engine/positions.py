"""The positions that a round may pass through. The rules work out each line once, for every draw."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from math import fsum

from msgspec.structs import replace

from domain.cards import Line, Program, card_id, kind_of
from domain.chance import OutOfDraws, Seeded, Written
from domain.commands import Draw
from domain.rules.ending import places
from domain.rules.line import run_line
from domain.rules.settling import settle_next
from domain.state import Player, State, Token
from domain.table import Table
from server.bots.engine.chances import Chances, Odds, chances, expected, final_scores, odds_of
from server.bots.routes import Routes

# Of the positions that the cards may lead to, so many of the likeliest are played on.
MOST_OUTCOMES = 8
# Four Golems, with three steps each.
_MOST_DRAWS_IN_A_LINE = 12
_NO_CHANCE = Seeded("imagined")

# One line of each seat's program.
Lines = tuple[Line | None, ...]


class Position:
    """The table between two lines. Its `chances` are those of a round that ends there."""

    __slots__ = ("after", "chances", "over", "state", "worths")

    def __init__(self, state: State, chances: Chances, over: bool) -> None:
        self.state = state
        self.chances = chances
        self.over = over
        self.after: dict[Lines, Spread] = {}
        self.worths: dict[tuple[int, bool], float] = {}


# Positions with their probabilities, the likeliest first.
Spread = tuple[tuple[Position, float], ...]


class Positions:
    """It uses none of the secrets in `state`: no program, no order of a deck, and no Barrel's card.

    Nobody is asked anything here: a chest, a Thief, the Market and a new Knight change nothing.
    """

    def __init__(self, state: State, routes: Routes, event_odds: Odds | None = None) -> None:
        self.routes = routes
        self._event_odds = event_odds or odds_of(state.decks["event"] or state.discards)
        self._luck_odds = odds_of(state.box.cards("luck"))
        face_down = [card_id(token.card, 0) for token in state.tokens.values() if token.card]
        # A line draws a stand-in for each event card, and the real ones are tried when it is settled.
        stand_ins = [card_id(kind, 1) for kind, _ in self._event_odds[:1]] * _MOST_DRAWS_IN_A_LINE
        self._bare = replace(
            state,
            tiles={at: replace(tile, chest=False) for at, tile in state.tiles.items()},
            decks={"event": tuple(stand_ins), "barrel": tuple(sorted([*state.decks["barrel"], *face_down]))},
            discards=(),
            unsettled=(),
            resigned=(),
            waiting=(),
            line=0,
        )
        self._known: dict[object, Position] = {}
        self.start = self._position(state)

    def chances_after(self, spread: Spread, programs: Sequence[Program]) -> Chances:
        return expected((position.chances, odds) for position, odds in self.play(spread, programs))

    def play(self, spread: Spread, programs: Sequence[Program]) -> Spread:
        """`programs` are by seat."""
        for lines in zip_longest(*programs):
            spread = self.advance(spread, lines)
        return spread

    def advance(self, spread: Spread, lines: Lines, most: int = MOST_OUTCOMES) -> Spread:
        if len(spread) == 1:
            position = spread[0][0]
            after = position.after.get(lines) or self._after(position, lines)
            return after if len(after) <= most else _likeliest(after, most)
        outcomes = [
            (after, odds * further)
            for position, odds in spread
            for after, further in position.after.get(lines) or self._after(position, lines)
        ]
        return _likeliest(outcomes, most)

    def fights(self, position: Position, lines: Lines) -> Iterator[tuple[tuple[str, ...], State, float]]:
        """For each run of cards that the Barrels may show: the state before L5, and its probability."""
        players = [
            replace(player, program=(line,)) if line else player
            for player, line in zip(position.state.players, lines, strict=True)
        ]
        return self._fights(replace(position.state, players=tuple(players)), (), 1.0)

    def settled(self, state: State, first: Odds | None = None) -> Spread:
        """After L5, for whichever event cards were drawn. The first may have odds of its own."""
        if not state.unsettled:
            return ((self._position(state), 1.0),)
        states = [(state, 1.0)]
        for number in range(len(state.unsettled)):
            cards = first if first and not number else self._event_odds
            alike: dict[object, tuple[State, float]] = {}
            for before, odds in states:
                for after, further in _settle_one(before, cards):
                    key = after.players, after.knights, after.supply
                    alike[key] = after, odds * further + (alike[key][1] if key in alike else 0)
            states = sorted(alike.values(), key=lambda outcome: -outcome[1])[:MOST_OUTCOMES]
        return _likeliest([(self._position(after), odds) for after, odds in states], MOST_OUTCOMES)

    def _after(self, position: Position, lines: Lines) -> Spread:
        if position.over:
            return ((position, 1.0),)
        outcomes = [
            (after, odds * further)
            for _, state, odds in self.fights(position, lines)
            for after, further in self.settled(state)
        ]
        spread = ((outcomes[0][0], 1.0),) if len(outcomes) == 1 else _likeliest(outcomes, MOST_OUTCOMES)
        position.after[lines] = spread
        return spread

    def _fights(
        self, state: State, draws: tuple[Draw, ...], odds: float
    ) -> Iterator[tuple[tuple[str, ...], State, float]]:
        """As on a scoresheet, the line stops at a card that is not written down. Then each card is tried."""
        table = Table(state, Written(draws))
        try:
            run_line(table)
        except OutOfDraws as missing:
            for card, further in odds_of(table.state.decks[missing.deck]):
                yield from self._fights(state, (*draws, Draw(missing.deck, card)), odds * further)
        else:
            yield tuple([draw.card for draw in draws if draw.deck == "barrel"]), table.state, odds

    def _position(self, state: State) -> Position:
        golems = [(p.at, p.facing, p.damage, p.knights_beaten, p.greed_next_round) for p in state.players]
        standing = [golem for golem in golems if golem[0]]
        # With nobody left, it matters who fell last.
        key = (
            tuple(golems),
            state.knights,
            tuple([(at, token.kind) for at, token in state.tokens.items()]),
            None if standing else tuple([player.fell_in for player in state.players]),
        )
        position = self._known.get(key)
        if position is None:
            position = self._known[key] = self._new_position(state, over=len(standing) < 2)
        return position

    def _new_position(self, state: State, over: bool) -> Position:
        bare = replace(
            self._bare,
            players=tuple(map(_between_lines, state.players)),
            knights=state.knights,
            supply=state.supply,
            tokens={at: Token(token.kind) for at, token in state.tokens.items()},
        )
        if over:
            return Position(bare, final_scores(places(state)), over)
        rounds_left = state.options.rounds - state.round
        return Position(bare, chances(bare, self.routes, rounds_left, self._luck_odds), over)


def _between_lines(p: Player) -> Player:
    """Whoever is out fell before anyone who falls in an imagined line."""
    return replace(p, program=None, greed=False, fell_in=(0, 0) if p.out else None)


def _settle_one(state: State, cards: Odds) -> Iterator[tuple[State, float]]:
    due, *later = state.unsettled
    if due.card is None:
        yield replace(state, unsettled=tuple(later)), 1.0
        return
    for card, odds in cards or ((kind_of(due.card), 1.0),):
        table = Table(replace(state, unsettled=(replace(due, card=card_id(card, 1)), *later)), _NO_CHANCE)
        settle_next(table)
        yield table.state, odds


def _likeliest(outcomes: Sequence[tuple[Position, float]], most: int) -> Spread:
    merged: dict[Position, float] = {}
    for position, odds in outcomes:
        merged[position] = merged.get(position, 0.0) + odds
    kept = sorted(merged.items(), key=lambda outcome: -outcome[1])[:most]
    total = fsum([odds for _, odds in kept])
    return tuple([(position, odds / total) for position, odds in kept])
