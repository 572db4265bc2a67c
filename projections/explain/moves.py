"""Why a Golem did not move, with the likeliest cause first."""

from collections.abc import Iterator
from enum import IntEnum, auto

from domain import events as e
from projections.explain.draft import Draft
from projections.explain.explainer import Explainer, Selection
from projections.explain.model import Explanation
from projections.explain.programs import handed_in, line_of
from projections.explain.story import Story

_MOVES = frozenset({"forward", "back"})
_OTHER_DEEDS = ("golem_idled", "condition_decided", "golem_turned", "golem_struck", "golem_defended")


class _Rank(IntEnum):
    """A player knows their own program, so what thwarted it comes before what it said."""

    THWARTED = auto()
    MOVED = auto()
    THWARTED_IN_ANOTHER_LINE = auto()
    NO_MOVE_WRITTEN = auto()
    AS_WRITTEN = auto()


def causes_of_standing_still(explainer: Explainer, seat: int, round_: int, line: int) -> list[Explanation]:
    """Line 0 stands for the whole round. Players misremember lines, so the others' obstacles count too."""
    story = explainer.story
    own = [each for each in explainer.select(Selection(round=round_)) if each.seats[:1] == (seat,)]
    lost = list(_lost_moves(explainer, seat, round_))
    thwarted = [*lost, *(each for each in own if _thwarts(story, each))]
    moved = [each for each in own if each.kind == "golem_moved"]
    told = {each.line for each in lost}
    rest = [each for each in own if each.kind in _OTHER_DEEDS and each not in thwarted]
    ranked = [
        *((_Rank.THWARTED, each) for each in thwarted if line in (0, each.line)),
        *((_Rank.MOVED, each) for each in moved if line in (0, each.line)),
        *((_Rank.THWARTED_IN_ANOTHER_LINE, each) for each in thwarted if line not in (0, each.line)),
        *((_Rank.AS_WRITTEN, each) for each in rest if line in (0, each.line) and each.line not in told),
    ]
    if rest and not (line or thwarted or moved):
        ranked.append((_Rank.NO_MOVE_WRITTEN, _no_move_written(explainer, seat, round_)))
    causes = [each for _rank, each in sorted(ranked, key=lambda pair: (pair[0], pair[1].seq))]
    return _with_the_fall(explainer, seat, round_, line, causes, after=len(thwarted) * (not line))


def _thwarts(story: Story, deed: Explanation) -> bool:
    """A blocked step, or a Condition that passed over a move."""
    event = story.event(deed.seq)
    if isinstance(event, e.ConditionDecided):
        cards = story.latest(e.LineStarted, deed.seq)[1].cards[event.seat - 1] or ()
        return event.card not in _MOVES and not _MOVES.isdisjoint(cards)
    return isinstance(event, e.GolemBlocked)


def _lines_run(story: Story, seat: int, round_: int) -> Iterator[tuple[int, e.LineStarted]]:
    seqs = story.seqs_of(round_)
    for seq, started in story.between(e.LineStarted, seqs[0], seqs[-1]):
        if started.cards[seat - 1]:
            yield seq, started


def _lost_moves(explainer: Explainer, seat: int, round_: int) -> Iterator[Explanation]:
    """The moves that a Thief or a swap took out of the program, each told at the line that lacked it."""
    story, first = explainer.story, explainer.story.seqs_of(round_)[0]
    for started_at, started in _lines_run(story, seat, round_):
        for seq, event in story.between(e.Consequence, first, started_at):
            why = Draft(story, started_at, explainer.language)
            if isinstance(event, e.CardStolen) and (event.victim, event.line) == (seat, started.line):
                if not _MOVES.isdisjoint(event.removed) and not _chose_a_card(story, seat, started_at):
                    yield _stolen(why, event)
            elif isinstance(event, e.CardSwapped) and (event.seat, event.line) == (seat, started.line):
                known = "old" in story.seen(seq)
                if known and event.old in _MOVES and event.new != event.old:
                    yield _swapped(why, event)


def _chose_a_card(story: Story, seat: int, started_at: int) -> bool:
    """A Condition that took the card that was left never missed the other."""
    decisions = story.between(e.ConditionDecided, started_at, story.end_of_line(started_at))
    return any(decided.seat == seat and decided.card for _seq, decided in decisions)


def _about(why: Draft, seat: int) -> None:
    why.concerns(seat)
    why.look_at(why.after.player(seat).at)


def _stolen(why: Draft, theft: e.CardStolen) -> Explanation:
    _ = why.translate
    _about(why, theft.victim)
    line_of(why, theft.victim)
    why.fact(_("The place stays empty and does nothing; no card moves up."), "E5", "house")
    verdict = _(
        "{name}'s Golem lost a move in line {line}: a Thief had taken {cards}.",
        name=why.words.player(theft.victim),
        line=theft.line,
        cards=why.words.cards(theft.removed),
    )
    return why.finish("move_stolen", verdict, "E5")


def _swapped(why: Draft, swap: e.CardSwapped) -> Explanation:
    _ = why.translate
    _about(why, swap.seat)
    line_of(why, swap.seat)
    verdict = _(
        "{name}'s Golem lost a move in line {line}: the player had swapped {old} for {new}.",
        name=why.words.player(swap.seat),
        line=swap.line,
        old=why.words.card(swap.old),
        new=why.words.card(swap.new),
    )
    return why.finish("move_swapped", verdict, swap.rule)


def _no_move_written(explainer: Explainer, seat: int, round_: int) -> Explanation:
    story = explainer.story
    why = Draft(story, story.latest(e.ProgramsLaid, story.seqs_of(round_)[-1])[0], explainer.language)
    _, name = why.translate, why.words.player(seat)
    _about(why, seat)
    handed_in(why, seat)
    for seq, started in _lines_run(story, seat, round_):
        cards = why.words.cards(started.cards[seat - 1] or ())
        why.fact(
            _("{name}'s line {line} held {cards}.", name=name, line=started.line, cards=cards), "L1", seq=seq
        )
    verdict = _("None of the lines that {name}'s Golem ran in this round held a move.", name=name)
    return why.finish("no_move_written", verdict, "M1")


def _with_the_fall(
    explainer: Explainer, seat: int, round_: int, line: int, causes: list[Explanation], after: int
) -> list[Explanation]:
    """A Golem that had fallen before the disputed line, or before its last one, ran no more of them."""
    story = explainer.story
    for seq, fell in story.between(e.GolemFell, 1, story.seqs_of(round_)[-1]):
        if fell.seat == seat:
            length = len(story.latest(e.ProgramsLaid, seq)[1].shapes[seat - 1] or ())
            if story.round_and_line(seq) < (round_, line or length):
                return [*causes[:after], explainer.explain(seq), *causes[after:]]
    return causes
