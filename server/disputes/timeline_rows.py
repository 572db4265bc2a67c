"""A seat's timeline in words, set among the log's questions and deadlines."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from domain import events as e
from domain.commands import Default
from projections.explain import Explainer
from projections.explain.story import Story
from projections.language import N_, translator
from server.disputes.timeline import Entry

_TOO_LATE = ("stale_turn", "not_asked", "game_over", "not_in_game")
_REFUSALS = {
    "illegal": N_("it was against the rules"),
    "stale_turn": N_("it answered another question"),
    "not_asked": N_("the player was not being asked"),
    "not_in_game": N_("the player was out"),
    "game_over": N_("the game was over"),
    "paused": N_("the game was paused"),
    "unavailable": N_("the server could not save it"),
}


class Row(NamedTuple):
    """`about` is the record that the row bears on. `weighty` rows are those that may settle a dispute."""

    time: int
    about: int
    text: str
    weighty: bool = False


def rows_of(explainer: Explainer, seat: int, entries: Sequence[Entry]) -> list[Row]:
    own = [entry for entry in entries if entry.seat == seat and entry.seq <= explainer.story.last]
    rows = [*_from_the_log(explainer, seat), *_programs(explainer, seat, own), *_others(explainer, own)]
    return sorted(rows, key=lambda row: (row.time, row.about))


def _answers(story: Story, seat: int, last: int) -> list[tuple[int, e.CommandAccepted]]:
    return [
        (seq, given)
        for seq, given in story.between(e.CommandAccepted, 1, last)
        if given.seat == seat and given.ask
    ]


def _from_the_log(explainer: Explainer, seat: int) -> Iterator[Row]:
    _, story = translator(explainer.language, __name__), explainer.story
    for seq, asked in story.between(e.QuestionAsked, 1, story.last):
        if asked.ask == "program" and seat in asked.seats:
            yield Row(story.record(seq).time, seq, _("Round {round} began.", round=story.after(seq).round))
    for seq, given in _answers(story, seat, story.last):
        if given.ask and (deadline := story.missed_deadline(seq)):
            text = _("Time ran out on the question {question}.", question=explainer.words.question(given.ask))
            yield Row(deadline, seq, text, weighty=True)


def _programs(explainer: Explainer, seat: int, entries: Sequence[Entry]) -> Iterator[Row]:
    _, story = translator(explainer.language, __name__), explainer.story
    told: set[int] = set()
    for entry in (entry for entry in entries if entry.kind == "accepted"):
        seq, given = _answers(story, seat, entry.seq)[-1]
        # A command that was sent again, with its key, is noted again.
        if given.ask == "program" and seq not in told:
            told.add(seq)
            if entry.by_page:
                yield Row(
                    entry.time,
                    seq,
                    _("The page handed in the program by itself, as time was running out."),
                    weighty=True,
                )
            elif isinstance(given.command, Default) and "command" in story.seen(seq):
                yield Row(entry.time, seq, _("The player chose the empty default program."), weighty=True)
            else:
                yield Row(entry.time, seq, _("The player handed in the program."))


def _others(explainer: Explainer, entries: Sequence[Entry]) -> Iterator[Row]:
    _ = translator(explainer.language, __name__)
    for entry in entries:
        if entry.kind == "connected":
            yield Row(entry.time, entry.seq, _("A device connected."))
        elif entry.kind == "disconnected":
            yield Row(entry.time, entry.seq, _("A device lost its connection, or left the page."))
        elif entry.kind == "refused":
            yield _refusal(explainer, entry)


def _refusal(explainer: Explainer, entry: Entry) -> Row:
    _, story = translator(explainer.language, __name__), explainer.story
    answered = [
        seq for seq, given in _answers(story, entry.seat, entry.seq) if entry.turn in (None, given.turn)
    ]
    deadline = story.missed_deadline(answered[-1]) if answered and entry.code in _TOO_LATE else None
    if deadline:
        late = explainer.words.seconds(max(entry.time - deadline, 0))
        text = _("An answer came {late} after the deadline, and was refused.", late=late)
        return Row(entry.time, answered[-1], text, weighty=True)
    reason = _(_REFUSALS[entry.code]) if entry.code in _REFUSALS else entry.code
    return Row(entry.time, entry.seq, _("A move was refused: {reason}.", reason=reason), weighty=True)
