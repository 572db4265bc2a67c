"""The chances through a game, from what lay open at each point."""

from collections.abc import Iterator, Sequence

from domain import events as e
from domain.evolve import Event
from domain.state import State
from projections.view import view_of
from server.bots.engine.chances import Chances, Odds, chances, expected, final_scores, odds_of, sure
from server.bots.routes import Routes
from server.viewer.review.model import Point, Resignation, Swing, all_rounded, leader_of, rounded
from server.viewer.review.rounds import Round, rounds_of, steps_of

# Between two lines the programs are fixed, so a Golem that is ready to strike counts only for so much.
READINESS_IN_MID_ROUND = 0.5
# A round that moves the chance less does not stand out.
LEAST_SWING = 0.2


def chances_of(events: Sequence[Event]) -> list[Point]:
    """The review's graph alone, which takes no search."""
    rounds = rounds_of(events)
    if not rounds:
        ends = [after for _, event, after in steps_of(events) if isinstance(event, e.GameEnded)]
        return [Point(state.seq, chances_at(state)) for state in ends]
    routes = Routes(view_of(rounds[0].start))
    states = {state.seq: state for round_ in rounds for state in _marked(round_)}
    last = rounds[-1].steps[-1].after
    if last.line:
        states[last.seq] = last
    return [Point(seq, all_rounded(chances_in(state, routes))) for seq, state in states.items()]


def chances_at(state: State) -> Chances:
    """As the graph has them, once a round has started or the game has ended."""
    return all_rounded(chances_in(state, Routes(view_of(state))))


def chances_in(state: State, routes: Routes) -> Chances:
    if state.places:
        return final_scores(state.places)
    if not state.line:
        return with_the_bonus(state, routes, sure(state.bonus))
    # How many cards lie in each line is open (H1), and shows whether a Bonus is still to come.
    shapes = [[len(line) for line in player.program or ()] for player in state.standing()]
    to_come = any(size > 1 for shape in shapes for size in shape[state.line :])
    share_run = state.line / max([state.line, *map(len, shapes)])
    going_on = with_the_bonus(state, routes, _less_ready(sure(state.bonus if to_come else None)))
    any_bonus = _less_ready(odds_of(state.box.cards("luck")))
    ending_here = chances(state, routes, state.options.rounds - state.round, any_bonus)
    return expected([(going_on, 1 - share_run), (ending_here, share_run)])


def with_the_bonus(state: State, routes: Routes, luck: Odds) -> Chances:
    """As if the present round began here, with a Bonus from `luck`."""
    return chances(state, routes, state.options.rounds - state.round + 1, luck)


def before_the_bonus(round_: Round, routes: Routes) -> Chances:
    cards = odds_of(round_.steps[0].before.decks["luck"])
    return expected((with_the_bonus(round_.start, routes, ((card, 1.0),)), odds) for card, odds in cards)


def resignations(rounds: list[Round], routes: Routes) -> list[Resignation]:
    return [
        Resignation(before.seq, before.round, event.seat, rounded(chances_in(before, routes)[event.seat - 1]))
        for round_ in rounds
        for before, event, _ in round_.steps
        if isinstance(event, e.PlayerResigned)
    ]


def greatest_swing(rounds: list[Round], points: list[Point]) -> Swing | None:
    """Among the rounds that were played out: to give up is not to be outplayed."""
    if len(rounds) < 2 or not (seat := leader_of(points[-1].chances)):
        return None
    chance = {point.seq: point.chances[seat - 1] for point in points}
    ends = [*(round_.start.seq for round_ in rounds[1:]), points[-1].seq]
    swings = [
        Swing(round_.start.seq, round_.start.round, seat, chance[round_.start.seq], chance[end])
        for round_, end in zip(rounds, ends, strict=True)
        if round_.played_out()
    ]
    notable = [swing for swing in swings if swing.after - swing.before >= LEAST_SWING]
    return max(notable, key=lambda swing: swing.after - swing.before, default=None)


def _marked(round_: Round) -> Iterator[State]:
    """A round's last line is followed at once by the next round's point, or by the end."""
    for before, event, after in round_.steps:
        if isinstance(event, e.LineStarted) and event.line > 1:
            yield before
        elif isinstance(event, e.RoundStarted | e.GameEnded) or (
            isinstance(event, e.PlayerResigned) and len(after.standing()) > 1
        ):
            yield after


def _less_ready(luck: Odds) -> Odds:
    """Only the race to the first strike is weighed by these odds."""
    return tuple([(card, odds * READINESS_IN_MID_ROUND) for card, odds in luck])
