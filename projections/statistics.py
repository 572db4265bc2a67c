"""Sums of finished games, as the statistics page charts them. The statistics file has a view for each."""

from collections import Counter
from collections.abc import Iterable

from domain.value import Value
from projections.read_models.game_facts import GameFacts
from projections.shares import Share, share_of


class RoundTotals(Value, frozen=True):
    """`games` reached this round, and `ended` of them ended in it."""

    round: int
    games: int
    ended: int
    damage: int
    stuns: int
    cards: int


class Statistics(Value, frozen=True):
    """All but `games` counts only those that were `played`: see `GameFacts.played`.

    `golems` are wins in games with one winner and more than one kind of Golem. `seats` are wins in two-player
    games with one winner.
    """

    games: int
    played: int
    level: Share
    golems: dict[str, Share]
    seats: list[Share]
    endings: dict[str, int]
    cards: dict[str, int]
    rounds: list[RoundTotals]


class Tally:
    """Takes games a few at a time, so that they need not all be in memory."""

    def __init__(self) -> None:
        self._games = self._played = self._level = 0
        self._golems: Counter[tuple[str, bool]] = Counter()
        self._seats: Counter[int] = Counter()
        self._endings: Counter[str] = Counter()
        self._cards: Counter[str] = Counter()
        self._rounds: Counter[tuple[int, str]] = Counter()

    def add(self, games: Iterable[GameFacts]) -> None:
        for game in games:
            self._games += 1
            if game.played:
                self._add_result(game)
                self._add_play(game)

    def _add_result(self, game: GameFacts) -> None:
        self._played += 1
        self._level += game.level
        self._endings.update([game.ending] if game.ending else [])
        if not game.level and len({seat.golem for seat in game.seats}) > 1:
            self._golems.update((seat.golem, seat.place == 1) for seat in game.seats if seat.golem)
        if not game.level and len(game.seats) == 2:
            self._seats.update(seat.seat for seat in game.seats if seat.place == 1)

    def _add_play(self, game: GameFacts) -> None:
        self._cards.update(drawn.card for drawn in game.cards)
        for each in game.rounds:
            self._rounds[each.round, "games"] += 1
            self._rounds[each.round, "damage"] += each.damage
        self._rounds[game.rounds[-1].round, "ended"] += 1
        self._rounds.update((stun.round, "stuns") for stun in game.stuns)
        self._rounds.update((drawn.round, "cards") for drawn in game.cards)

    def statistics(self) -> Statistics:
        golems, rounds = self._golems, self._rounds
        return Statistics(
            games=self._games,
            played=self._played,
            level=share_of(self._level, self._played),
            golems={
                kind: share_of(golems[kind, True], golems[kind, True] + golems[kind, False])
                for kind in sorted({kind for kind, _ in golems})
            },
            seats=[share_of(self._seats[seat], self._seats.total()) for seat in (1, 2)],
            endings=dict(self._endings.most_common()),
            cards=dict(self._cards.most_common()),
            rounds=[
                RoundTotals(number, *(rounds[number, what] for what in RoundTotals.__struct_fields__[1:]))
                for number in sorted({number for number, _ in rounds})
            ],
        )
