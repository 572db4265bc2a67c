"""Fits the weights of the chance to win to games between hunters: `python -m benchmarks.fit_chances`.

The games' seeds begin with "fit", and no benchmark uses such a seed.
"""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import get_args

import click
import msgspec
import numpy
from numpy.typing import NDArray

from domain.cards import GolemKind
from domain.events import RoundStarted
from domain.scenario import Scenario
from domain.state import State
from projections.view import view_of
from replays.history import moments
from server.bots.engine.chances import WEIGHTS_FILE, final_scores, side
from server.bots.engine.features import features
from server.bots.match import play_out
from server.bots.routes import Routes

# Keeps the weight of a rare feature small.
RIDGE = 3.0
NEWTON_STEPS = 12


def varied_scenario(number: int) -> Scenario:
    """A third are default games. The rest vary the Golems and the options, and half of those the box."""
    seed = f"fit {number}"
    random, kinds = Random(seed), get_args(GolemKind)
    players = [{"name": "Hunter", "bot": "hunter"} for _ in range(2)]
    scenario = {"seed": seed, "players": players}
    if number % 3 > 0:
        scenario["players"] = [{**player, "golem": random.choice(kinds)} for player in players]
        scenario["options"] = {
            "setup": random.choice(["quick", "quick", "players"]),
            "tie_break": random.choice(["none", "knights"]),
            "rounds": random.choice([2, 3, 4, 5, 6, 8, 8]),
        }
    if number % 3 > 1:
        lives = random.randint(3, 9)
        golems = {
            kind: {
                "lives": lives + random.randint(0, 2),
                "lines": random.choice([3, 4, 4, 5]),
                "strike": random.choice([1, 1, 2, 2, 3]),
            }
            for kind in kinds
        }
        scenario["box"] = {"golems": golems}
    return msgspec.convert(scenario, Scenario)


def round_starts(scenario: Scenario) -> Iterator[tuple[State, float]]:
    """The game at the start of each round, and the first seat's score at its end."""
    game = play_out(scenario)
    score = final_scores(game.state.places)[0]
    return ((state, score) for _, event, state in moments(game.records()) if isinstance(event, RoundStarted))


def fitted(examples: Iterable[tuple[State, float]]) -> dict[str, float]:
    """Logistic regression, on the first seat's features less the second's."""
    rows, scores = [], []
    for state, score in examples:
        routes, rounds_left = Routes(view_of(state)), state.options.rounds - state.round + 1
        one, other = side(state, routes, *state.players), side(state, routes, *state.players[::-1])
        mine, theirs = (features(*pair, rounds_left, state.bonus) for pair in ((one, other), (other, one)))
        rows.append([float(mine[name]) - float(theirs[name]) for name in mine])
        scores.append(score)
    x, y, names = numpy.array(rows), numpy.array(scores), list(mine)
    # A negative weight would make the master shun an advantage, so such a feature is left out.
    while (weights := _regression(x, y)).min() < 0:
        x[:, weights.argmin()] = 0
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def _regression(x: NDArray[numpy.float64], y: NDArray[numpy.float64]) -> NDArray[numpy.float64]:
    weights = numpy.zeros(x.shape[1])
    for _ in range(NEWTON_STEPS):
        chance = 1 / (1 + numpy.exp(-x @ weights))
        curvature = (x.T * (chance * (1 - chance))) @ x + RIDGE * numpy.eye(len(weights))
        weights += numpy.linalg.solve(curvature, x.T @ (y - chance) - RIDGE * weights)
    return weights


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(1), default=2700, show_default=True)
@click.option("-o", "output", type=click.Path(dir_okay=False, path_type=Path), default=WEIGHTS_FILE)
def main(games: int, output: Path) -> None:
    weights = fitted(example for number in range(games) for example in round_starts(varied_scenario(number)))
    output.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
    click.echo(f"Wrote {len(weights)} weights to {output}")


if __name__ == "__main__":
    main()
