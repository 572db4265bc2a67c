"""The audit page's "What if": a form with no JSON in it, and the comparison."""

from collections.abc import Mapping
from typing import Any

import msgspec

from domain.cards import ACTION_CARDS
from domain.commands import Draw, HandIn
from domain.events import CommandAccepted
from domain.refusal import Refusal
from domain.rules.programs import program_lengths
from domain.rules.questions import legal_answers
from projections.explain import Explainer
from projections.explain.text import moment_name
from projections.language import N_, translator
from replays.scenario_file import read_command
from replays.whatif import OPTION_VALUES, Replacement, read_options, what_if
from replays.whatif_report import compare
from server.disputes.subject import Subject
from server.disputes.why_panel import number_in
from server.web.pages import render_text

CARDS_IN_A_LINE = 3

_OPTION_NAMES = {
    "stunned_knights": N_("A stunned Knight"),
    "tie_break": N_("Level players"),
    "rounds": N_("Rounds"),
    "tokens": N_("Tokens for each player"),
    "setup": N_("The dungeon is built"),
}
_VALUE_NAMES: dict[int | str, str] = {
    "gone": N_("leaves the game"),
    "supply": N_("goes to the supply"),
    "none": N_("share the place"),
    "knights": N_("rank by Knights beaten"),
    "players": N_("by the players"),
    "quick": N_("by lot"),
}


def whatif_panel(subject: Subject, query: Mapping[str, str]) -> str:
    explainer, failure = subject.explainer()
    context: dict[str, Any] = {"subject": subject, "failure": failure, "comparison": None, "refusal": None}
    # Playing on would show cards that nobody has drawn yet.
    if explainer.story.viewer != "all" or failure:
        return render_text("disputes/whatif_panel.html", subject.language, options=None, **context)
    commands = _commands(explainer)
    seq = number_in(query, "replace")
    editor = _editor(explainer, seq, query) if seq in commands and seq else None
    if "run" in query:
        try:
            options = read_options(f"{name}={query[name]}" for name in OPTION_VALUES if name in query)
            other = what_if(subject.records, options, editor["replacement"] if editor else None)
            context["comparison"] = compare(subject.records, other, subject.language, subject.names)
        except Refusal as refusal:
            context["refusal"] = refusal
    context |= {"options": _options(explainer, query), "commands": commands, "editor": editor}
    return render_text("disputes/whatif_panel.html", subject.language, **context)


def _options(explainer: Explainer, query: Mapping[str, str]) -> list[dict[str, Any]]:
    _, played = translator(explainer.language, __name__), explainer.story.after(1).options
    return [
        {
            "name": name,
            "label": _(_OPTION_NAMES[name]),
            "choices": {str(value): _(_VALUE_NAMES.get(value, str(value))) for value in values},
            "played": str(getattr(played, name)),
            "chosen": query.get(name, str(getattr(played, name))),
        }
        for name, values in OPTION_VALUES.items()
    ]


def _commands(explainer: Explainer) -> dict[int, str]:
    story, words = explainer.story, explainer.words
    return {
        seq: f"{moment_name(*story.round_and_line(seq), explainer.language)} · "
        f"{words.player(given.seat)}: {words.command(given.command)}"
        for seq, given in story.between(CommandAccepted, 1, story.last)
        if given.seat and given.ask and not isinstance(given.command, Draw)
    }


def _editor(explainer: Explainer, seq: int, query: Mapping[str, str]) -> dict[str, Any]:
    """What the form needs to offer another answer, and the one that it holds now."""
    given, state = explainer.story.event(seq), explainer.story.before(seq)
    assert isinstance(given, CommandAccepted) and given.seat
    edited = number_in(query, "edited") == seq
    if given.ask != "program":
        answers = legal_answers(state, given.seat)
        chosen = min((edited and number_in(query, "answer")) or 0, len(answers) - 1)
        texts = list(map(explainer.words.command, answers))
        return {
            "seq": seq,
            "answers": texts,
            "chosen": chosen,
            "replacement": Replacement(seq, answers[chosen]),
        }
    length = max(program_lengths(state, state.player(given.seat)))
    lines = (
        _lines_in(query, length)
        if edited
        else given.command.lines
        if isinstance(given.command, HandIn)
        else ()
    )
    cards = [*([state.bonus] if state.bonus else []), *ACTION_CARDS]
    program = read_command(
        {"type": "program", "lines": msgspec.to_builtins([line for line in lines if line])}
    )
    grid = [
        [*line, *[""] * CARDS_IN_A_LINE][: CARDS_IN_A_LINE if state.bonus else 1]
        for line in [*lines, *[()] * length][:length]
    ]
    return {
        "seq": seq,
        "answers": None,
        "grid": grid,
        "cards": cards,
        "replacement": Replacement(seq, program),
    }


def _lines_in(query: Mapping[str, str], length: int) -> list[list[str]]:
    places = range(1, CARDS_IN_A_LINE + 1)
    return [
        [card for place in places if (card := query.get(f"card-{line}-{place}"))]
        for line in range(1, length + 1)
    ]
