"""The positions that a round may pass through. The rules work out each line once, for every draw."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from math import fsum

from msgspec.structs import replace

from domain.box import FIRST_RULESET
from domain.cards import Line, Program, card_id, kind_of
from domain.chance import OutOfDraws, Seeded, Written
from domain.commands import Draw
from domain.rules.ending import places
from domain.rules.line import run_line
from domain.rules.settling import settle_next
from domain.state import Player, State, Token
from domain.table import Table
from server.bots.engine.apart import Courses
from server.bots.engine.chances import Chances, Odds, chances, expected, final_scores, odds_of
from server.bots.routes import Routes, Stance

# Of the positions that the cards may lead to, so many of the likeliest are played on.
MOST_OUTCOMES = 8
# Four Golems, with three steps each.
_MOST_DRAWS_IN_A_LINE = 12
_NO_CHANCE = Seeded("imagined")

# One line of each seat's program.
Lines = tuple[Line | None, ...]
# What tells positions apart: each Golem's stance, and all the rest.
_Key = tuple[tuple[Stance | None, ...], object]


class Position:
    """The table between two lines. Its `chances` are those of a round that ends there."""

    __slots__ = ("after", "chances", "key", "over", "state", "worths")

    def __init__(self, key: _Key, state: State, chances: Chances, over: bool) -> None:
        self.key = key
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
        self._courses = Courses(routes) if state.ruleset == FIRST_RULESET else None
        self._known: dict[_Key, Position] = {}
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

    def by_the_rules(self, position: Position, lines: Lines) -> Spread:
        outcomes = [
            (after, odds * further)
            for _, state, odds in self.fights(position, lines)
            for after, further in self.settled(state)
        ]
        return ((outcomes[0][0], 1.0),) if len(outcomes) == 1 else _likeliest(outcomes, MOST_OUTCOMES)

    def _after(self, position: Position, lines: Lines) -> Spread:
        spread: Spread
        if position.over or not any(lines):
            spread = ((position, 1.0),)
        elif self._courses and (apart := self._courses.apart(position.state, lines)):
            others = list(lines)
            for index, _ in apart:
                others[index] = None
            rest = tuple(others)
            spread = position.after.get(rest) or self._after(position, rest)
            spread = tuple([(self._moved(after, apart), odds) for after, odds in spread])
        else:
            spread = self.by_the_rules(position, lines)
        position.after[lines] = spread
        return spread

    def _moved(self, position: Position, moves: list[tuple[int, Stance]]) -> Position:
        stances = list(position.key[0])
        for index, stance in moves:
            if stances[index]:
                stances[index] = stance
        key = tuple(stances), position.key[1]
        if moved := self._known.get(key):
            return moved
        players = list(position.state.players)
        for index, (at, facing) in moves:
            if stances[index]:
                players[index] = replace(players[index], at=at, facing=facing)
        state = replace(position.state, players=tuple(players))
        return self._noted(key, state, position.chances if position.over else None)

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
        stances = tuple([player.stance if player.at else None for player in state.players])
        standing = len(stances) - stances.count(None)
        rest = (
            tuple([(p.damage, p.knights_beaten, p.greed_next_round) for p in state.players]),
            state.knights,
            tuple([(at, token.kind) for at, token in state.tokens.items()]),
            # With nobody left, it matters who fell last.
            None if standing else tuple([player.fell_in for player in state.players]),
        )
        if position := self._known.get((stances, rest)):
            return position
        bare = replace(
            self._bare,
            players=tuple(map(_between_lines, state.players)),
            knights=state.knights,
            supply=state.supply,
            tokens={at: Token(token.kind) for at, token in state.tokens.items()},
        )
        return self._noted((stances, rest), bare, final_scores(places(state)) if standing < 2 else None)

    def _noted(self, key: _Key, state: State, scores: Chances | None) -> Position:
        """`scores` are those of a game that is over."""
        rated = scores or chances(state, self.routes, state.options.rounds - state.round, self._luck_odds)
        position = self._known[key] = Position(key, state, rated, over=scores is not None)
        return position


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
