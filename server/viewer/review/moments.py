"""Key moments: each program is judged against what the rivals might have written, from what lay open."""

from collections.abc import Iterator, Sequence
from math import fsum
from random import Random
from typing import NamedTuple

from domain import events as e
from domain.cards import Program
from domain.state import State
from projections.view import view_of
from server.bots.engine.forecast import Effort, forecast_of
from server.bots.engine.positions import Spread
from server.bots.engine.search import Guess, Search
from server.viewer.review.model import Gain, KeyMoment, MomentKind, Reason, rounded
from server.viewer.review.rounds import Round

MOST_MOMENTS = 3
EFFORT = Effort(simple_programs=6, plans=6, width=4, guesses_in_a_draft=6, guesses=24)
# A smaller loss is within the error of the search.
LEAST_LOSS = 0.05
# A guess is lucky if it did so much better against the real programs than against the possible ones.
LEAST_SURPRISE = 0.25
# The winner has less to learn from the game, so their moments count for less.
WINNERS_SHARE = 0.6


class Prospects(NamedTuple):
    """What a program comes to, on average."""

    chance: float
    hits: float
    dealt: float
    taken: float
    knights: float


def key_moments(rounds: list[Round]) -> list[KeyMoment]:
    places = rounds[-1].steps[-1].after.places

    def weight(moment: KeyMoment) -> float:
        size = max(moment.loss, (moment.outcome - moment.chance) / 4 if moment.kind == "lucky" else 0)
        return size * (WINNERS_SHARE if places and places[moment.seat - 1] == 1 else 1)

    # That a seat should hand in a program is said once.
    lessons: dict[object, KeyMoment] = {}
    for moment in sorted((each for round_ in rounds for each in _moments(round_)), key=weight, reverse=True):
        lessons.setdefault((moment.seat, "idle" if moment.kind == "idle" else moment.round), moment)
    return sorted(list(lessons.values())[:MOST_MOMENTS], key=lambda moment: moment.seq)


def _moments(round_: Round) -> Iterator[KeyMoment]:
    handed_in = round_.handed_in()
    if not handed_in:
        return
    asked = next(after for _, event, after in round_.steps if isinstance(event, e.QuestionAsked))
    # Nobody has handed in yet, so any seat's view is what all of them knew.
    forecast = forecast_of(view_of(asked, asked.waiting[0]), EFFORT, Random(f"review/{asked.round}"))
    advice = {seat: forecast.answers(seat, forecast.guesses(seat))[0][0] for seat in asked.waiting}
    fresh = forecast.afresh()
    guesses = {seat: fresh.guesses(seat) for seat in asked.waiting}
    programs = tuple(handed_in.get(player.seat, (0, ()))[1] for player in asked.players)
    for seat, (seq, played) in handed_in.items():
        search = forecast.searches[seat]
        real = [Guess(programs, 1.0)] if len(handed_in) == len(asked.waiting) else guesses[seat]
        was, could_be, outcome, better_outcome = (
            _prospects(search, asked, seat, program, against)
            for against in (guesses[seat], real)
            for program in (played, advice[seat])
        )
        improves = could_be.chance - was.chance >= LEAST_LOSS
        lucky = bool(played) and outcome.chance - was.chance >= LEAST_SURPRISE
        # To get away with a program is no lucky guess, if the better one would have done better still.
        lucky = lucky and not (improves and better_outcome.chance - outcome.chance >= LEAST_LOSS)
        if not (improves or lucky):
            continue
        if not improves:
            could_be, better_outcome = was, outcome
        kind: MomentKind = "lucky" if lucky else "mistake" if played else "idle"
        idle_rivals = [Guess(((),) * len(programs), 1.0)]
        in_reach = [
            _prospects(search, asked, seat, each, idle_rivals).hits >= 0.5 for each in (played, advice[seat])
        ]
        yield KeyMoment(
            seq=seq,
            round=asked.round,
            seat=seat,
            loss=rounded(could_be.chance - was.chance),
            better=advice[seat] if improves else None,
            played=played,
            start=round_.start.seq,
            kind=kind,
            reason=_reason(was, could_be, in_reach, asked) if improves else None,
            chance=rounded(was.chance),
            best=rounded(could_be.chance),
            outcome=rounded(outcome.chance),
            better_outcome=rounded(better_outcome.chance),
            gain=_gain(round_, seat, search.outcomes(advice[seat], real[0])) if improves else Gain(),
        )


def _gain(round_: Round, seat: int, outcomes: Spread) -> Gain:
    """The least that any cards would give. Nothing is sure where a swap or a theft changed a program."""
    real = round_.played_out()
    if real is None or any(isinstance(event, e.CardSwapped | e.CardStolen) for _, event, _ in round_.steps):
        return Gain()
    start, ends = round_.start, [position for position, _ in outcomes]
    last_round = start.round == start.options.rounds
    rivals = [player.seat for player in start.standing() if player.seat != seat]

    def more_damage(to: int) -> list[int]:
        return [end.state.player(to).damage - real.player(to).damage for end in ends]

    return Gain(
        wins=not round_.won_by(seat)
        and all((end.over or last_round) and end.chances[seat - 1] == 1 for end in ends),
        dealt=max(0, min(more_damage(rivals[0]))) if len(rivals) == 1 else 0,
        spared=max(0, -max(more_damage(seat))),
    )


def _prospects(
    search: Search, start: State, seat: int, program: Program, guesses: Sequence[Guess]
) -> Prospects:
    rows = []
    for guess in guesses:
        for position, odds in search.outcomes(program, guess):
            me, damage = position.state.player(seat), [player.damage for player in position.state.players]
            dealt = sum(damage) - me.damage - sum(p.damage for p in start.players if p.seat != seat)
            row = position.chances[seat - 1], dealt > 0, dealt, me.damage, me.knights_beaten
            rows.append([value * odds * guess.odds for value in row])
    return Prospects(*map(fsum, zip(*rows, strict=True)))


def _reason(was: Prospects, could_be: Prospects, in_reach: Sequence[bool], state: State) -> Reason:
    """Damage is in lives, and the rest in times a round.

    `in_reach` says whether each program hits a rival who stands still, which is what its picture shows.
    """
    dealt, spared = could_be.dealt - was.dealt, was.taken - could_be.taken
    if max(dealt, spared) >= 0.25:
        if spared > dealt:
            return "safer"
        if could_be.hits - was.hits < 0.15:
            return "harder"
        played_reaches, better_reaches = in_reach
        return "ambush" if not better_reaches else "timing" if played_reaches else "hits"
    if state.options.tie_break == "knights" and could_be.knights - was.knights >= 0.25:
        return "knights"
    return "position"
