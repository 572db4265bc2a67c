"""Plays an attempt. The browser keeps its moves and sends them all each time, so the server keeps nothing."""

from collections import Counter
from contextlib import suppress
from itertools import takewhile
from typing import Annotated

from msgspec import Meta, Struct

from domain import events as e
from domain.commands import Answer, Command, Default
from domain.decide import decide
from domain.evolve import evolve
from domain.limits import MAX_TRIED_MOVES
from domain.refusal import Refusal
from domain.scenario import BotName
from domain.state import State
from domain.value import Value
from projections.language import Language
from projections.view import View, view_of
from replays.game_records import seal_game
from replays.history import Moment
from replays.record import EMPTY_CHAIN
from server.bots import choose
from server.games.pages.table.scenes import Scene, scenes_of
from server.viewer.prepared_replay import narrator_of
from server.viewer.review import chances_at
from server.viewer.trying.positions import Position, Question


class Move(Value, frozen=True):
    seat: int
    command: Answer | Default


class Attempt(Value, frozen=True):
    """With no `bot`, the rivals answer as they really did, and it stops at the end of the round.

    `moves` are everyone's so far. The scenes of the first `shown` of them are not wanted again.
    """

    round: int
    seat: int
    bot: BotName | None = None
    moves: Annotated[tuple[Move, ...], Meta(max_length=MAX_TRIED_MOVES)] = ()
    shown: Annotated[int, Meta(ge=0)] = 0


class Standing(Struct):
    """`chance` is the trying seat's, as the review's graph would show it."""

    view: View
    chance: float


class Progress(Struct):
    """`view` asks the seat something, or else the attempt came to `tried`, and the game to `played`."""

    moves: list[Move]
    scenes: list[Scene]
    view: View
    tried: Standing | None
    played: Standing | None


class Rehearsal:
    """The game after the attempt's moves. Raises a Refusal if one of them is against the rules."""

    def __init__(self, position: Position, attempt: Attempt) -> None:
        if attempt.seat not in position.state.waiting:
            raise Refusal("not_in_game", f"seat {attempt.seat} does not play round {attempt.round}")
        self._position, self._attempt = position, attempt
        self.state = position.state
        self.moves: list[Move] = []
        self.unseen: list[Moment] = []
        self._asked: Counter[Question] = Counter()
        for move in attempt.moves:
            self._give(move.seat, move.command)

    @property
    def finished(self) -> bool:
        state, attempt = self.state, self._attempt
        if state.over:
            return True
        if attempt.bot is None:
            return state.round > attempt.round
        return state.player(attempt.seat).out and state.ask == "program"

    def let_rivals_answer(self) -> None:
        """They wait for the seat's own program, so that nothing of theirs is sent before it."""
        while not self.finished and self._attempt.seat not in self.state.waiting:
            seat = self.state.waiting[0]
            if bot := self._attempt.bot:
                self._give(
                    seat, choose(bot, view_of(self.state, seat), seat, self._position.chance.seed, live=True)
                )
            else:
                self._answer_as_played(seat)

    def _answer_as_played(self, seat: int) -> None:
        """A new question, or one that the old answer does not fit, gets what a clock would say (D3)."""
        question = Question(seat, self.state.ask, self.state.line)
        for really in self._position.answers.get(question, [])[self._asked[question] :][:1]:
            with suppress(Refusal):
                return self._give(seat, really)
        return self._give(seat, Default())

    def _give(self, seat: int, command: Command) -> None:
        assert isinstance(command, Answer | Default)
        state, chance = self.state, self._position.chance
        decision = decide(state, seat, command, chance)
        self._asked[Question(seat, state.ask, state.line)] += 1
        if len(self.moves) >= self._attempt.shown:
            # These records hang on no chain, so they are no part of any replay.
            records = seal_game(decision.events, EMPTY_CHAIN._replace(seq=state.seq), 0, chance.seed)
            for record, event in zip(records, decision.events, strict=True):
                state = evolve(state, event)
                self.unseen.append(Moment(record, event, state))
        self.state = decision.state
        self.moves.append(Move(seat, command))


def progress_of(position: Position, attempt: Attempt, language: Language) -> Progress:
    rehearsal, seat = Rehearsal(position, attempt), attempt.seat
    rehearsal.let_rivals_answer()
    state, unseen = rehearsal.state, rehearsal.unseen
    if rehearsal.finished:
        unseen = list(takewhile(lambda moment: not isinstance(moment.event, e.RoundStarted), unseen))
    scenes = scenes_of(unseen, seat, narrator_of(state, language), lambda past: view_of(past, seat))
    played = position.after if rehearsal.finished and attempt.bot is None else None
    return Progress(
        moves=rehearsal.moves,
        scenes=scenes,
        view=view_of(state, seat),
        tried=_standing(state, seat) if rehearsal.finished else None,
        played=_standing(played, seat) if played else None,
    )


def _standing(state: State, seat: int) -> Standing:
    return Standing(view_of(state), chances_at(state)[seat - 1])
