"""For a complaint about one moment: the few explanations that answer it."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from domain import events as e
from domain.annotations import Complaint
from domain.value import Value
from projections.explain.commands import command_text, got_the_default, the_question, timing
from projections.explain.draft import Draft
from projections.explain.explainer import Explainer, Selection
from projections.explain.knights import whereabouts
from projections.explain.model import Explanation
from projections.explain.moves import causes_of_standing_still
from projections.explain.programs import handed_in, tampering

# From what most likely gave rise to the complaint.
_KNIGHT_KINDS = ("nothing_happened", "knight_stunned", "knight_repelled", "knights_scattered")


class Case(Value, frozen=True):
    """`answers` begin with the likeliest, and the one at `picked` leads.

    `context` is the rest of the disputed moment. `before` and `after` are the leading answer's boards' seqs.

    If nothing in the moment bears on the complaint, it is not `to_the_point`, and gives the flagged record.
    """

    answers: Sequence[Explanation]
    context: Sequence[Explanation]
    before: int
    after: int
    to_the_point: bool
    picked: int = 0

    @property
    def main(self) -> Explanation:
        return self.answers[self.picked]


def case_for(explainer: Explainer, complaint: Complaint, seat: int, at: int, picked: int = 0) -> Case:
    """A record within a line stands for that line, and any other for its whole round."""
    story = explainer.story
    round_, line = story.round_and_line(at)
    moment = explainer.select(Selection(round=round_, line=line or None))
    found = _ANSWERS[complaint](explainer, seat, moment)
    answers = found or [explainer.explain(at)]
    picked = picked if picked < len(answers) else 0
    # The boards of a whole round would hide the one step that is disputed.
    pictured = [answers[picked]] if answers[picked].line else moment
    first = story.seqs_of(pictured[0].round, pictured[0].line)[0]
    context = [each for each in moment if each not in answers]
    return Case(answers, context, max(first - 1, 1), story.end_of_line(pictured[-1].seq), bool(found), picked)


def _move(explainer: Explainer, seat: int, moment: list[Explanation]) -> list[Explanation]:
    story, seqs = explainer.story, explainer.story.seqs_of(moment[0].round)
    for seq, given in story.between(e.CommandAccepted, seqs[0], seqs[-1]):
        if given.seat == seat and got_the_default(story, seq):
            return _program(explainer, seat, moment)
    return causes_of_standing_still(explainer, seat, moment[0].round, moment[0].line)


def _knight(explainer: Explainer, seat: int, moment: list[Explanation]) -> list[Explanation]:
    """A Knight is missed some time after he left, so this looks back if the moment itself shows nothing."""

    def bears_on_it(each: Explanation) -> bool:
        return each.kind in _KNIGHT_KINDS and (
            each.kind != "nothing_happened" or each.rules[0].id in ("E2", "F3")
        )

    if found := list(filter(bears_on_it, moment)):
        return sorted(found, key=lambda each: _KNIGHT_KINDS.index(each.kind))
    earlier = [each for each in explainer.select(Selection()) if each.seq < moment[0].seq]
    return list(filter(bears_on_it, earlier))[-1:] or [_no_knight_left(explainer, moment[-1].seq)]


def _no_knight_left(explainer: Explainer, seq: int) -> Explanation:
    why = Draft(explainer.story, seq, explainer.language)
    _ = why.translate
    whereabouts(why)
    why.look_at(*why.after.knights)
    why.fact(_("A Knight comes from the supply only when a Knight card is settled."), "E2")
    return why.finish("knights_counted", _("Up to this moment, no Knight had left the field."))


def _program(explainer: Explainer, seat: int, moment: list[Explanation]) -> list[Explanation]:
    story = explainer.story
    seqs = story.seqs_of(moment[0].round)
    if not any(event.seat == seat for _, event in story.between(e.ProgramHandedIn, seqs[0], seqs[-1])):
        return []
    why = Draft(story, seqs[-1], explainer.language)
    why.concerns(seat)
    given_at = handed_in(why, seat)
    timing(why, given_at)
    verdict = _what_became_of_it(why, seat, given_at)
    round_, line = story.round_and_line(given_at)
    return [replace(why.finish("program_history", verdict, "R2"), seq=given_at, round=round_, line=line)]


def _what_became_of_it(why: Draft, seat: int, given_at: int) -> str:
    _, name = why.translate, why.words.player(seat)
    since = list(why.story.between(e.Consequence, given_at, why.seq))
    laid = next((event.shapes[seat - 1] for _seq, event in since if isinstance(event, e.ProgramsLaid)), None)
    if laid == ():
        why.fact(_("The default program has no lines, so the Golem idles all round."), "D3")
        return _(
            "No cards from {name} were accepted in this round, so the empty default program ran.", name=name
        )
    turned_up = {
        event.line: (seq, event.cards[seat - 1]) for seq, event in since if isinstance(event, e.LineStarted)
    }
    for line in range(1, len(laid or ()) + 1):
        tampering(why, seat, line)
        seq, cards = turned_up.get(line, (None, None))
        if cards:
            why.fact(
                _("{name}'s line {line} held {cards}.", name=name, line=line, cards=why.words.cards(cards)),
                "L1",
                seq=seq,
            )
    stolen = any(isinstance(event, e.CardStolen) and event.victim == seat for _seq, event in since)
    swapped = any(isinstance(event, e.CardSwapped) and event.seat == seat for _seq, event in since)
    if stolen and swapped:
        return _(
            "{name}'s program was changed by a Thief and by the player's own swap, and by nothing else.",
            name=name,
        )
    if stolen:
        return _("{name}'s program was changed by a Thief, and by nothing else.", name=name)
    if swapped:
        return _("{name}'s program was changed by the player's own swap, and by nothing else.", name=name)
    return _("Nothing changed {name}'s program after it was accepted.", name=name)


def _time(explainer: Explainer, seat: int, moment: list[Explanation]) -> list[Explanation]:
    story = explainer.story
    seqs = story.seqs_of(moment[0].round)
    given = [
        (seq, event)
        for seq, event in story.between(e.CommandAccepted, seqs[0], seqs[-1])
        if event.seat == seat and event.ask
    ]
    late = [(seq, event) for seq, event in given if story.missed_deadline(seq)]
    return [_deadline(Draft(story, seq, explainer.language), seat, event) for seq, event in late or given]


def _deadline(why: Draft, seat: int, given: e.CommandAccepted) -> Explanation:
    _, name = why.translate, why.words.player(seat)
    why.concerns(seat)
    the_question(why)
    timing(why, why.seq)
    why.fact(command_text(why, why.seq, given), seq=why.seq)
    if not why.story.missed_deadline(why.seq):
        return why.finish("deadline", _("{name}'s answer was accepted in time.", name=name))
    why.fact(_("An answer counts from when the server gets it, not from when it was sent."), "D3")
    return why.finish("deadline", _("The server had no answer from {name} by the deadline.", name=name))


def _other(explainer: Explainer, seat: int, moment: list[Explanation]) -> list[Explanation]:
    own = [each for each in moment if seat in each.seats and (each.places or each.kind == "card_stolen")]
    return sorted(own, key=lambda each: each.kind not in ("card_stolen", "golem_blocked"))


_ANSWERS: dict[Complaint, Callable[[Explainer, int, list[Explanation]], list[Explanation]]] = {
    "move": _move,
    "knight": _knight,
    "program": _program,
    "time": _time,
    "other": _other,
}
