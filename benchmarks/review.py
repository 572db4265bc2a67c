"""How true and how quick the review is: `python -m benchmarks.review`. docs/review.md has the method."""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from statistics import fmean, median, stdev
from time import process_time

import click
import msgspec
from msgspec.structs import replace

from domain.cards import Program
from domain.chance import Seeded
from domain.commands import HandIn
from domain.decide import decide
from domain.evolve import fold
from domain.scenario import Scenario
from domain.state import State, Token
from projections.view import view_of
from replays.recording import Recording
from server.bots import BOTS, choose
from server.bots.engine import chances
from server.bots.match import play_out
from server.bots.routes import Routes
from server.viewer.review import review_of
from server.viewer.review.graph import chances_in, chances_of
from server.viewer.review.luck import luck_of
from server.viewer.review.rounds import rounds_of

GOLEMS = ("sword", "spear", "armoured")


def played(number: int, bots: Sequence[str], dealt: bool) -> Recording:
    """With the usual options; or `dealt`, with each pair of Golems in turn and a lesson's set-up."""
    players = [{"name": bot, "bot": bot} for bot in bots]
    scenario = {"seed": f"review {number}", "players": players}
    if dealt:
        kinds = GOLEMS[number % 3], GOLEMS[number // 3 % 3]
        scenario["players"] = [{**player, "golem": kind} for player, kind in zip(players, kinds, strict=True)]
        scenario["options"] = {"setup": "quick", "tie_break": "knights"}
    return play_out(msgspec.convert(scenario, Scenario))


def with_error(values: Sequence[float]) -> str:
    """The margin is that of a 95% interval."""
    if len(values) < 2:
        return "too few to tell"
    return f"{100 * fmean(values):+.2f} ± {196 * stdev(values) / sqrt(len(values)):.2f} points"


def truth(games: Sequence[Recording]) -> None:
    """All for the first seat. The guess from lives is the mean score of these very games, at those lives."""
    starts, between_lines, luck = [], [], []
    for game in games:
        rounds, score = rounds_of(game.events), chances.final_scores(game.state.places)[0]
        routes = Routes(view_of(game.state))
        luck.append(luck_of(rounds, routes)[0])
        for state in (round_.start for round_ in rounds):
            lives = tuple(state.golem_type(player).lives - player.damage for player in state.players)
            starts.append((chances_in(state, routes)[0], lives, score))
        firsts = {round_.start.seq for round_ in rounds}
        points = chances_of(game.events)[:-1]
        between_lines += [(point.chances[0], score) for point in points if point.seq not in firsts]
    by_lives = defaultdict(list)
    for _, lives, score in starts:
        by_lives[lives].append(score)
    guess = {lives: fmean(scores) for lives, scores in by_lives.items()}
    ours = fmean((chance - score) ** 2 for chance, _, score in starts)
    theirs = fmean((guess[lives] - score) ** 2 for _, lives, score in starts)
    click.echo(f"{len(games)} games, {len(starts)} rounds: Brier {ours:.4f}, from lives alone {theirs:.4f}")
    fifths("rounds", [(chance, score) for chance, _, score in starts])
    fifths("points between lines", between_lines)
    click.echo(f"  luck a game: {with_error(luck)}")


def fifths(what: str, chances_and_scores: Sequence[tuple[float, float]]) -> None:
    by_fifth = defaultdict(list)
    for chance, score in chances_and_scores:
        by_fifth[min(int(5 * chance), 4)].append((chance, score))
    for fifth, rows in sorted(by_fifth.items()):
        chance, score = map(fmean, zip(*rows, strict=True))
        click.echo(f"  fifth {fifth + 1}: {len(rows)} {what}, chance {chance:.1%}, score {score:.1%}")


def score_with(state: State, seat: int, program: Program, rival: str, seed: str) -> float:
    """The game played to its end, with the hidden cards shuffled anew and bots that have a new seed."""
    chance = Seeded(seed)
    decks = {deck: chance.shuffle(deck, 1, cards) for deck, cards in state.decks.items()}
    cards = iter(chance.shuffle("barrel", 1, state.box.cards("barrel")))
    tokens = {at: Token(t.kind, t.card and next(cards).rpartition("#")[0]) for at, t in state.tokens.items()}
    state = decide(replace(state, decks=decks, tokens=tokens), seat, HandIn(program), chance).state
    while not state.over:
        asked = state.waiting[0]
        state = decide(state, asked, choose(rival, view_of(state, asked), asked, seed), chance).state
    return chances.final_scores(state.places)[seat - 1]


def advice(games: Sequence[Recording], rival: str, trials: int) -> None:
    gains, promised, seconds = [], [], []
    for game in games:
        records = game.records()
        chances._edge.cache_clear()
        chances._opening_strength.cache_clear()
        started = process_time()
        review = review_of(records)
        seconds.append(process_time() - started)
        for moment in review.moments:
            if moment.better:
                state = fold(game.events[: moment.start + 1])
                seeds = [f"fresh {len(gains)}/{n}" for n in range(trials)]
                better, own = (
                    fmean(score_with(state, moment.seat, program, rival, seed) for seed in seeds)
                    for program in (moment.better, moment.played)
                )
                gains.append(better - own)
                promised.append(moment.loss)
    click.echo(f"{len(games)} reviews, of {fmean(game.state.round for game in games):.1f} rounds on average")
    click.echo(f"  median {median(seconds):.2f} s, longest {max(seconds):.2f} s of processor time")
    click.echo(f"  {len(gains)} better programs, played on by {rival}: {with_error(gains)}")
    click.echo(f"  the review promised {with_error(promised)}")


@click.command(help=__doc__)
@click.option(
    "--games", type=click.IntRange(0), default=1000, show_default=True, help="For chances and luck."
)
@click.option("--reviews", type=click.IntRange(0), default=60, show_default=True, help="For advice and time.")
@click.option("--trials", type=click.IntRange(1), default=3, show_default=True, help="Of each program.")
@click.option(
    "--bot", type=click.Choice(list(BOTS)), default="hunter", show_default=True, help="Plays the games."
)
@click.option("--rival", type=click.Choice(list(BOTS)), default="hunter", show_default=True, help="Plays on.")
@click.option(
    "--dealt", is_flag=True, help="Deal the Golems, with a quick set-up and Knights to break a tie."
)
def main(games: int, reviews: int, trials: int, bot: str, rival: str, dealt: bool) -> None:
    recordings = [played(number, [bot, bot], dealt) for number in range(max(games, reviews))]
    if games:
        truth(recordings[:games])
    if reviews:
        advice(recordings[:reviews], rival, trials)


if __name__ == "__main__":
    main()
