"""The audit page's "What if": a form with no JSON in it, and the comparison."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import asdict

from domain.cards import ACTION_CARDS
from domain.commands import Draw, HandIn
from domain.events import CommandAccepted
from domain.refusal import Refusal
from domain.rules.programs import program_lengths
from domain.rules.questions import legal_answers
from domain.scenario import READINGS
from domain.state import State
from projections.explain import Explainer
from projections.explain.text import moment_name
from projections.language import N_, translator
from replays.scenario_file import read_command
from replays.whatif import OPTION_VALUES, Replacement, read_options, what_if
from replays.whatif_report import compare
from server.disputes.audited_game import AuditedGame
from server.disputes.why_panel import number_in
from server.http.web.pages import render_text

CARDS_IN_A_LINE = 3

_OPTION_NAMES = {
    "stunned_knights": N_("A stunned Knight"),
    "tie_break": N_("Level players"),
    "rounds": N_("Rounds"),
    "tokens": N_("Tokens for each player"),
    "setup": N_("The dungeon is built"),
    "knights_at_start": N_("Knights at the start"),
    "head_on": N_("Golems that meet head-on"),
    "chest": N_("The chest opens"),
    "stun_reach": N_("A strike stuns"),
    "repelled_knights": N_("A repelled Knight"),
}
# A game that began from a position had no set-up.
_SET_UP_OPTIONS = ("tokens", "setup", "knights_at_start")
_VALUE_NAMES: dict[int | str, str] = {
    "gone": N_("leaves the game"),
    "supply": N_("goes to the supply"),
    "none": N_("share the place"),
    "knights": N_("rank by Knights beaten"),
    "players": N_("by the players"),
    "quick": N_("by lot"),
    "one_each": N_("one for each player"),
    "all": N_("all four"),
    "stay": N_("both stay"),
    "swap": N_("change places"),
    "always": N_("at every entry"),
    "once": N_("once for each Golem"),
    "weapon": N_("as far as it reaches"),
    "adjacent": N_("only on the next tile"),
}


class Editor(NamedTuple):
    """Another answer: one of `answers`, or a `grid` of `cards` for a program."""

    replacement: Replacement
    answers: Sequence[str] = ()
    chosen: int = 0
    grid: Sequence[Sequence[str]] = ()
    cards: Sequence[str] = ()


def whatif_panel(audited: AuditedGame, query: Mapping[str, str]) -> str:
    explainer, failure = audited.explainer()
    context: dict[str, Any] = {"audited": audited, "failure": failure, "comparison": None, "refusal": None}
    # Playing on would show cards that nobody has drawn yet.
    if explainer.story.viewer != "all" or failure:
        return render_text("disputes/whatif_panel.html", audited.language, options=None, **context)
    commands = _commands(explainer)
    seq = number_in(query, "replace")
    editor = _editor(explainer, seq, query) if seq in commands and seq else None
    if "run" in query:
        try:
            options = read_options(f"{name}={query[name]}" for name in OPTION_VALUES if name in query)
            other = what_if(audited.records, options, editor.replacement if editor else None)
            context["comparison"] = compare(audited.records, other, audited.language, audited.names)
        except Refusal as refusal:
            context["refusal"] = refusal
    context |= {"options": _options(explainer, query), "commands": commands, "editor": editor}
    return render_text("disputes/whatif_panel.html", audited.language, **context)


def _options(explainer: Explainer, query: Mapping[str, str]) -> list[dict[str, Any]]:
    _, played = translator(explainer.language, __name__), asdict(explainer.story.after(1).options)
    played |= {name: played[name] or reading.usual for name, reading in READINGS.items()}
    return [
        {
            "name": name,
            "label": _(_OPTION_NAMES[name]),
            "choices": {str(value): _(_VALUE_NAMES.get(value, str(value))) for value in values},
            "played": str(played[name]),
            "chosen": query.get(name, str(played[name])),
        }
        for name, values in OPTION_VALUES.items()
        if name not in _SET_UP_OPTIONS or not explainer.story.created.scenario.position
    ]


def _commands(explainer: Explainer) -> dict[int, str]:
    story, words = explainer.story, explainer.words
    return {
        seq: f"{moment_name(*story.round_and_line(seq), explainer.language)} · "
        f"{words.player(given.seat)}: {words.command(given.command)}"
        for seq, given in story.between(CommandAccepted, 1, story.last)
        if given.seat and given.ask and not isinstance(given.command, Draw)
    }


def _editor(explainer: Explainer, seq: int, query: Mapping[str, str]) -> Editor:
    given, state = explainer.story.event(seq), explainer.story.before(seq)
    assert isinstance(given, CommandAccepted) and given.seat
    edits = query if number_in(query, "edited") == seq else None
    if given.ask == "program":
        return _program_editor(seq, state, given.seat, given.command, edits)
    answers = legal_answers(state, given.seat)
    chosen = min(number_in(edits or {}, "answer") or 0, len(answers) - 1)
    return Editor(Replacement(seq, answers[chosen]), list(map(explainer.words.command, answers)), chosen)


def _program_editor(
    seq: int, state: State, seat: int, played: object, edits: Mapping[str, str] | None
) -> Editor:
    length = max(program_lengths(state, state.player(seat)))
    lines: list[list[str]] = []
    if edits:
        lines = _lines_in(edits, length)
    elif isinstance(played, HandIn):
        lines = [list(filter(None, line)) for line in played.lines]
    program = read_command({"type": "program", "lines": [line for line in lines if line]})
    width = CARDS_IN_A_LINE if state.bonus else 1
    lines += [[]] * (length - len(lines))
    grid = [line[:width] + [""] * (width - len(line)) for line in lines]
    cards = [state.bonus, *ACTION_CARDS] if state.bonus else list(ACTION_CARDS)
    return Editor(Replacement(seq, program), grid=grid, cards=cards)


def _lines_in(query: Mapping[str, str], length: int) -> list[list[str]]:
    places = range(1, CARDS_IN_A_LINE + 1)
    return [
        [card for place in places if (card := query.get(f"card-{line}-{place}"))]
        for line in range(1, length + 1)
    ]
