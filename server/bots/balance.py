"""How fair a set of rules is: bots play each pair of Golems, from both seats in turn."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from statistics import median
from typing import Annotated, get_args

from msgspec import Meta

from domain import events as e
from domain.cards import GolemKind
from domain.club_rules import ClubRules
from domain.limits import MAX_ROUNDS
from domain.rulesets import current_ruleset
from domain.scenario import BotName, Entrant, Scenario
from domain.value import Value
from projections.shares import Share, share_of
from server.bots.match import play_out

GOLEMS: tuple[GolemKind, ...] = get_args(GolemKind)
PAIRS = tuple(combinations(GOLEMS, 2))
SEED = "balance"

Count = Annotated[int, Meta(ge=0)]


class BotGame(Value, frozen=True, array_like=True):
    """`golems` are by seat. `winner` is a seat, or 0 if the game ended level."""

    golems: tuple[GolemKind, GolemKind]
    winner: Annotated[int, Meta(ge=0, le=2)]
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
    event_cards: Count
    knights_stunned: Count
    knights_repelled: Count
    knights_blows: Count
    chest_entries: Count


class PairWins(Value, frozen=True):
    """How often `golem` beat `against`, and how often seat 1 won, in their decided games."""

    golem: GolemKind
    against: GolemKind
    wins: Share
    first_seat: Share


class Frequency(Value, frozen=True):
    """How many times a game on average, and in what share of games at all."""

    per_game: float
    games: Share


class Balance(Value, frozen=True):
    """Wins are shares of decided games. `rounds` counts the games that ended in each round, from 1."""

    games: int
    pairs: list[PairWins]
    seats: list[Share]
    level: Share
    median_rounds: float
    rounds: list[int]
    in_play: dict[str, Frequency]


_IN_PLAY = {
    "event_cards": e.CardDrawn,
    "knights_stunned": e.KnightStunned,
    "knights_repelled": e.KnightRepelled,
    "knights_blows": e.KnightAttacked,
    "chest_entries": e.ChestEntered,
}


def play_pairs(rules: ClubRules, bot: BotName, seed: str, number: int) -> list[BotGame]:
    """Each pair's game of that number."""
    return [
        _play(
            rules,
            bot,
            f"{seed}/{first}/{second}/{number}",
            (second, first) if number % 2 else (first, second),
        )
        for first, second in PAIRS
    ]


def balance_of(games: Sequence[BotGame]) -> Balance:
    decided, lengths = [game for game in games if game.winner], Counter(game.rounds for game in games)
    return Balance(
        games=len(games),
        pairs=[_pair_wins(decided, golem, against) for golem, against in PAIRS],
        seats=[share_of(sum(game.winner == seat for game in decided), len(decided)) for seat in (1, 2)],
        level=share_of(len(games) - len(decided), len(games)),
        median_rounds=median(game.rounds for game in games),
        rounds=[lengths[number] for number in range(1, max(lengths) + 1)],
        in_play={name: _frequency([getattr(game, name) for game in games]) for name in _IN_PLAY},
    )


def _play(rules: ClubRules, bot: BotName, seed: str, golems: tuple[GolemKind, GolemKind]) -> BotGame:
    players = tuple(Entrant(f"Bot {seat}", golem, bot) for seat, golem in enumerate(golems, start=1))
    # Bots that built the dungeon would measure their own taste in dungeons.
    quick = rules.with_options({"setup": "quick"})
    game = play_out(quick.applied_to(Scenario(players, seed, ruleset=current_ruleset().name)))
    places, counts = game.state.places, Counter(map(type, game.events))
    assert places is not None
    winner = 0 if places[0] == places[1] else places.index(1) + 1
    return BotGame(
        golems, winner, game.state.round, **{name: counts[kind] for name, kind in _IN_PLAY.items()}
    )


def _pair_wins(decided: Sequence[BotGame], golem: GolemKind, against: GolemKind) -> PairWins:
    games = [game for game in decided if set(game.golems) == {golem, against}]

    def part_where(holds: Callable[[BotGame], bool]) -> Share:
        return share_of(sum(map(holds, games)), len(games))

    wins = part_where(lambda game: game.golems[game.winner - 1] == golem)
    return PairWins(golem, against, wins, part_where(lambda game: game.winner == 1))


def _frequency(counts: list[int]) -> Frequency:
    return Frequency(round(sum(counts) / len(counts), 3), share_of(sum(map(bool, counts)), len(counts)))
