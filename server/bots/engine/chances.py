"""Each seat's chance to win, from what lies open on the table."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import combinations
from math import fsum
from pathlib import Path
from typing import cast

import msgspec

from domain.cards import Bonus, kind_of
from domain.rules.ending import places
from domain.state import Player, State
from server.bots.engine.features import FAR_AWAY, Opening, Side, opening, opening_features, standing_features
from server.bots.routes import Routes

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
# Golems that are too far apart for the lines left may still meet halfway.
LEAST_FIGHT = 0.2

# By seat. They sum to 1: those who share first place share the point.
Chances = tuple[float, ...]
# The kinds of card that may come, each with its probability.
Odds = tuple[tuple[str, float], ...]


def odds_of(cards: Iterable[str]) -> Odds:
    """From cards' ids. Their order, which is a secret, makes no difference."""
    counts = Counter(map(kind_of, cards))
    return tuple((kind, counts[kind] / counts.total()) for kind in sorted(counts))


def sure(bonus: Bonus | None) -> Odds:
    return ((bonus or "none", 1.0),)


def final_scores(ranking: tuple[int, ...]) -> Chances:
    return tuple([(place == 1) / ranking.count(1) for place in ranking])


def expected(outcomes: Iterable[tuple[Chances, float]]) -> Chances:
    weighted = [[chance * weight for chance in chances] for chances, weight in outcomes]
    return tuple(map(fsum, zip(*weighted, strict=True)))


def chances(state: State, routes: Routes, rounds_left: int, luck: Odds) -> Chances:
    """With `rounds_left` whole rounds to play, the first of them with a Bonus from `luck`."""
    standing = [player for player in state.players if player.at]
    if len(standing) < 2 or not rounds_left:
        return final_scores(places(state))
    strengths = dict.fromkeys([player.seat for player in standing], 0.0)
    fight = LEAST_FIGHT
    for one, other in combinations(standing, 2):
        mine, theirs = side(state, routes, one, other), side(state, routes, other, one)
        fight = max(fight, _time_to_fight(mine, rounds_left), _time_to_fight(theirs, rounds_left))
        edge = _edge(mine, theirs, rounds_left, luck)
        strengths[one.seat] += edge / len(standing)
        strengths[other.seat] -= edge / len(standing)
    shares = softmax(strengths)
    by_a_fight = tuple([shares.get(player.seat, 0.0) for player in state.players])
    if fight >= 1:
        return by_a_fight
    return expected([(by_a_fight, fight), (final_scores(places(state)), 1 - fight)])


def _time_to_fight(me: Side, rounds_left: int) -> float:
    """From 1 up, there are lines enough. Below that, the game may well end as it stands."""
    return (me.golem.lines * rounds_left - me.way_to_rival + 1) / 4


def side(state: State, routes: Routes, me: Player, rival: Player) -> Side:
    golem, stance = state.golem_type(me), me.stance
    way = min(routes.distance(stance, rival.stance[0], golem.reach), FAR_AWAY)
    greed = me.greed or me.greed_next_round
    if state.options.tie_break != "knights":
        return Side(golem, me.damage, greed, way, 0, FAR_AWAY)
    ahead = max(-2, min(me.knights_beaten - rival.knights_beaten, 2))
    to_knight = min([FAR_AWAY, *[routes.distance(stance, knight, golem.reach) for knight in state.knights]])
    return Side(golem, me.damage, greed, way, ahead, to_knight)


def softmax(scores: Mapping[int, float]) -> dict[int, float]:
    best = max(scores.values())
    weights = {key: _falloff(best - score) for key, score in scores.items()}
    total = fsum(weights.values())
    return {key: weight / total for key, weight in weights.items()}


def _falloff(gap: float) -> float:
    """Close to exp(-gap), whose last digits differ between machines."""
    power = 1 / (1 + gap / 256)
    power *= power * power * power
    power *= power * power * power
    power *= power * power * power
    return power * power * power * power


@lru_cache(maxsize=2**15)
def _edge(me: Side, rival: Side, rounds_left: int, luck: Odds) -> float:
    """The logarithm of the odds of one against the other."""
    return _strength(me, rival, rounds_left, luck) - _strength(rival, me, rounds_left, luck)


def _strength(me: Side, rival: Side, rounds_left: int, luck: Odds) -> float:
    return _weighed(standing_features(me, rival, rounds_left)) + _opening_strength(opening(me, rival), luck)


@lru_cache(maxsize=2**13)
def _opening_strength(race: Opening, luck: Odds) -> float:
    return fsum(
        odds * _weighed(opening_features(race, None if card == "none" else cast(Bonus, card)))
        for card, odds in luck
    )


def _weighed(features: dict[str, float]) -> float:
    weights = _weights()
    return fsum([weights[name] * value for name, value in features.items()])


@cache
def _weights() -> dict[str, float]:
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=dict[str, float])
