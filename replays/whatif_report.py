"""A what-if beside the real game, in words and boards."""

from collections.abc import Iterator, Sequence

from domain.state import State
from domain.value import Value
from projections.explain import Explainer, Explanation
from projections.explain.text import as_text
from projections.language import N_, Language, translator
from projections.rulebook import rule
from projections.text_board import draw_dungeon, plain
from projections.view import View, view_of
from replays.history import moments
from replays.record import Record
from replays.whatif import Refused, WhatIf

WARNING = N_("WHAT IF: nobody played this game.")


class Side(Value, frozen=True):
    """`event` is where the games part. `board` is at the end of that line, or else of the game."""

    title: str
    event: Explanation | None
    board: View
    standing: tuple[str, ...]
    result: str
    places: tuple[int, ...] | None


class Comparison(Value, frozen=True):
    warning: str
    summary: str
    played: Side
    imagined: Side
    refused_seq: int | None
    refused: str | None


def compare(
    records: Sequence[Record], other: WhatIf, language: Language, names: Sequence[str] = ()
) -> Comparison:
    _ = translator(language, __name__)
    played, imagined = (
        Explainer(moments(game), language, names=names) for game in (records, other.game.records())
    )
    played_seq, imagined_seq = other.parting or (None, None)
    if other.parting is None:
        summary = _("The games never part: everything happens the same way.")
    elif played_seq is None:
        summary = _("The games are the same for as long as the real one goes on.")
    else:
        summary = _("The games part at record {seq} of the real game.", seq=played_seq)
    return Comparison(
        warning=_(WARNING),
        summary=summary,
        played=_side(_("As played"), played, played_seq),
        imagined=_side(_("What if"), imagined, imagined_seq),
        refused_seq=other.refused.seq if other.refused else None,
        refused=_refusal(other.refused, imagined) if other.refused else None,
    )


def as_lines(comparison: Comparison, language: Language) -> Iterator[str]:
    sides = comparison.played, comparison.imagined
    yield from (comparison.warning, comparison.summary)
    for side in sides:
        yield f"\n== {side.title} =="
        if side.event:
            yield as_text([side.event], language, with_rules=False)
        yield f"\n{draw_dungeon(side.board)}"
        yield from map(plain, side.standing)
    yield ""
    if comparison.refused:
        yield plain(comparison.refused)
    yield from (plain(f"{side.title}: {side.result}") for side in sides)


def _side(title: str, explainer: Explainer, seq: int | None) -> Side:
    story = explainer.story
    shown, end = story.after(story.end_of_line(seq) if seq else story.last), story.after(story.last)
    event = explainer.explain(seq) if seq else None
    return Side(
        title, event, view_of(shown), _standing(shown, explainer), _result(end, explainer), end.places
    )


def _standing(state: State, explainer: Explainer) -> tuple[str, ...]:
    _, words = translator(explainer.language, __name__), explainer.words
    damage = "; ".join(f"{words.player(player.seat)} — {player.damage}" for player in state.players)
    return (
        _("Damage: {damage}.", damage=damage),
        _("Knights in the supply: {count}.", count=state.supply),
    )


def _result(state: State, explainer: Explainer) -> str:
    _ = translator(explainer.language, __name__)
    if state.places:
        return explainer.words.ranking(state.places)
    if state.round == 0:
        return _("no result; it stops in the set-up")
    return _("no result; it stops in round {round}", round=state.round)


def _refusal(refused: Refused, imagined: Explainer) -> str:
    language, state = imagined.language, imagined.story.after(imagined.story.last)
    _, words = translator(language, __name__), imagined.words
    given, refusal = refused.given, refused.refusal
    sentences = [
        _(
            "The first later command that is no longer legal is seq {seq}, from {name}: {command}.",
            seq=refused.seq,
            name=words.player(given.seat) if given.seat else "—",
            command=words.command(given.command),
        )
    ]
    if given.seat and state.player(given.seat).out:
        sentences.append(_("That player is out by then."))
    elif refusal.code != "illegal" and state.ask:
        sentences.append(
            _(
                "The game asks {names} instead: {question}.",
                names=words.players(state.waiting),
                question=words.question(state.ask),
            )
        )
    elif language == "en":
        sentences.append(f"{refusal.message[0].upper()}{refusal.message[1:]}.")
    if refusal.rule:
        sentences.append(
            _("See rule {id}, “{title}”.", id=refusal.rule, title=rule(refusal.rule, language).title)
        )
    return " ".join(sentences)
