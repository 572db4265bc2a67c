from random import Random

import pytest

from domain.cards import ACTION_CARDS, ACTIONS_AFTER_BONUS
from projections.view import view_of
from server.bots.engine.apart import Courses
from server.bots.engine.positions import Positions
from server.bots.routes import Routes
from server.viewer.review.rounds import rounds_of
from tests.domain.random_games import random_game


def any_line(random):
    bonus = random.choice([None, None, *ACTIONS_AFTER_BONUS])
    cards = random.choices([*ACTION_CARDS, "forward", "attack", None], k=ACTIONS_AFTER_BONUS.get(bonus, 1))
    return (bonus, *cards) if bonus else tuple(cards)


@pytest.mark.slow
def test_the_short_cut_gives_what_the_rules_give():
    random, cut_short = Random(1), 0
    for state in (each.start for seed in range(24) for each in rounds_of(random_game(seed).events)[:2]):
        routes = Routes(view_of(state))
        positions, courses = Positions(state, routes), Courses(routes)
        position = positions.start
        for _ in range(60):
            lines = tuple(any_line(random) for _ in state.players)
            spread = positions.advance(((position, 1.0),), lines)
            assert dict(spread) == pytest.approx(dict(positions.by_the_rules(position, lines)))
            cut_short += bool(courses.apart(position.state, lines))
            position = positions.start if spread[0][0].over else spread[0][0]
    assert cut_short > 1000
