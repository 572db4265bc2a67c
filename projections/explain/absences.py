"""What did not happen in a line, and so has no record of its own."""

from collections.abc import Iterator

from domain import events as e
from domain.geometry import written
from projections.explain.commands import timing
from projections.explain.draft import Draft
from projections.explain.model import Explanation
from projections.explain.programs import handed_in, line_of
from projections.explain.story import Story
from projections.language import Language

KINDS = ("golem_idled", "no_card_drawn")
_DEEDS = (e.GolemTurned, e.GolemMoved, e.GolemBlocked, e.GolemStruck, e.GolemDefended)


def absences(story: Story, seq: int, language: Language) -> Iterator[Explanation]:
    """For the line that record `seq` starts."""
    end = story.end_of_line(seq)
    # A scoresheet that lacks a draw breaks off within a line, and says nothing of the rest.
    if end == story.last and not (
        story.after(end).waiting or story.after(end).over or story.after(end).line == 0
    ):
        return
    line = [event for _, event in story.between(e.Consequence, seq, end)]
    for player in story.after(seq).standing():
        deeds = [event for event in line if isinstance(event, _DEEDS) and event.seat == player.seat]
        if not deeds:
            yield _idled(Draft(story, seq, language), player.seat)
        if player.at in story.after(seq).knights and not any(isinstance(d, e.GolemMoved) for d in deeds):
            yield _stayed_with_knight(Draft(story, seq, language), player.seat)


def _idled(why: Draft, seat: int) -> Explanation:
    _, name = why.translate, why.words.player(seat)
    why.concerns(seat)
    why.look_at(why.after.player(seat).at)
    laid_at, laid = why.story.latest(e.ProgramsLaid, why.seq)
    length = len(laid.shapes[seat - 1] or ())
    if why.story.lone_line:
        reason = _idle_cards(why, seat) if length else _("it had no card")
        return why.finish(
            "golem_idled", _("{name}'s Golem did nothing: {reason}.", name=name, reason=reason), "R4"
        )
    if length == 0:
        timing(why, handed_in(why, seat))
        why.fact(_("The default program has no lines, so the Golem idles all round."), "D3", seq=laid_at)
        reason = _("it got the default program, which is empty")
    elif length < why.after.line:
        handed_in(why, seat)
        why.fact(_("Lines in {name}'s program: {count}.", name=name, count=length), "R4", seq=laid_at)
        reason = _("its program has no such line")
    else:
        reason = _idle_cards(why, seat)
    verdict = _(
        "{name}'s Golem did nothing in line {line}: {reason}.", name=name, line=why.after.line, reason=reason
    )
    return why.finish("golem_idled", verdict, "R4")


def _idle_cards(why: Draft, seat: int) -> str:
    _, cards = why.translate, line_of(why, seat)
    for seq, decided in why.story.between(e.ConditionDecided, why.seq, why.story.end_of_line(why.seq)):
        if decided.seat == seat:
            why.fact(_("The Condition chose {card}.", card=why.words.card(decided.card)), "L2", seq=seq)
            cards = (decided.card,)
    if None not in cards:
        return _("its card was “Wait”")
    why.fact(_("The place stays empty and does nothing; no card moves up."), "E5", "house")
    return _("a Thief had taken its card")


def _stayed_with_knight(why: Draft, seat: int) -> Explanation:
    _, at = why.translate, why.after.player(seat).stance[0]
    why.concerns(seat)
    why.look_at(at)
    why.fact(_("A card is drawn for entering a Knight's tile, not for staying there."), "M8", "house")
    verdict = _(
        "{name} drew no card, though the Golem stood with the Knight at {at}.",
        name=why.words.player(seat),
        at=written(at),
    )
    return why.finish("no_card_drawn", verdict, "M8")
