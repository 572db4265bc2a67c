"""The start of each round of a game, with all that it takes to play on from there."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from domain import events as e
from domain.cards import Deck, kind_of
from domain.chance import Seeded
from domain.commands import Ask, Command, Draw
from domain.decide import chance_of
from domain.state import State
from replays.history import Moment
from server.viewer.prepared_replay import ReplayInput


class Question(NamedTuple):
    seat: int
    ask: Ask | None
    line: int


class Position(NamedTuple):
    """`state` asks for the round's programs. `answers` are those really given in the round.

    `after` is what came of them, or None for a round that was cut short.
    """

    state: State
    chance: Seeded
    answers: dict[Question, list[Command]]
    after: State | None

    @property
    def was_played(self) -> bool:
        return all(Question(seat, "program", self.state.line) in self.answers for seat in self.state.waiting)


def positions_of(replay: ReplayInput) -> dict[int, Position]:
    """By round. The records must be sound."""
    history = list(replay.history(len(replay.records)))
    created, positions = history[0].event, {}
    assert isinstance(created, e.GameCreated)
    for number, of_round in groupby(history, key=lambda moment: moment.state.round):
        moments = list(of_round)
        state = next((state for _, event, state in moments if isinstance(event, e.QuestionAsked)), None)
        if state is None or state.ask != "program":
            continue
        if created.seed is UNSET:
            chance = Seeded(history[0].record.hash)
            state = _stacked(state, history[state.seq :], chance)
        else:
            chance = chance_of(created)
        after = _end_of_round(history[state.seq :])
        positions[number] = Position(state, chance, _answers(moments), after)
    return positions


def _end_of_round(later: Sequence[Moment]) -> State | None:
    for _, event, state in later:
        if isinstance(event, e.RoundStarted):
            return state
        if isinstance(event, e.GameEnded):
            return state if event.rule == "G1" else None
    return None


def _answers(moments: Sequence[Moment]) -> dict[Question, list[Command]]:
    answers: dict[Question, list[Command]] = defaultdict(list)
    for _, event, state in moments:
        if isinstance(event, e.CommandAccepted) and event.seat and not isinstance(event.command, Draw):
            answers[Question(event.seat, event.ask, state.line)].append(replace(event.command, turn=UNSET))
    return dict(answers)


def _stacked(state: State, later: Sequence[Moment], chance: Seeded) -> State:
    """Cardboard has no seed. Its decks give what was really drawn next, and then go on by lot."""
    commands = [event.command for _, event, _ in later if isinstance(event, e.CommandAccepted)]
    decks: dict[Deck, tuple[str, ...]] = {}
    for deck, cards in state.decks.items():
        drawn = [draw.card for draw in commands if isinstance(draw, Draw) and draw.deck == deck]
        while not Counter(drawn) <= Counter(map(kind_of, cards)):
            drawn.pop()
        decks[deck] = Seeded(chance.seed, {deck: drawn}).shuffle(deck, 1, cards)
    return replace(state, decks=decks)
