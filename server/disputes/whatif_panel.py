"""The audit page's "What if": a form with no JSON in it, and the comparison."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import asdict

from domain.cards import ACTION_CARDS
from domain.commands import Draw, HandIn
from domain.events import CommandAccepted
from domain.refusal import KnownError, Refusal
from domain.rules.programs import program_lengths
from domain.rules.questions import legal_answers
from domain.scenario import READINGS
from domain.state import State
from projections.explain import Explainer
from projections.explain.text import moment_name
from projections.language import Language, translator
from replays.rules_file import playable, read_rules
from replays.scenario_file import read_command
from replays.whatif import Replacement, read_options, what_if
from replays.whatif_report import compare
from server.disputes.audited_game import AuditedGame
from server.disputes.option_names import named_options
from server.disputes.why_panel import number_in
from server.games.rule_sets import NamedRules, OfferedRules, offered
from server.http.web.pages import render_text

CARDS_IN_A_LINE = 3

# A game that began from a position had no set-up.
_SET_UP_OPTIONS = ("tokens", "setup", "knights_at_start")


class Editor(NamedTuple):
    """Another answer: one of `answers`, or a `grid` of `cards` for a program."""

    replacement: Replacement
    answers: Sequence[str] = ()
    chosen: int = 0
    grid: Sequence[Sequence[str]] = ()
    cards: Sequence[str] = ()


def whatif_panel(audited: AuditedGame, query: Mapping[str, str], sets: Sequence[OfferedRules] = ()) -> str:
    explainer, failure = audited.explainer()
    context: dict[str, Any] = {"audited": audited, "failure": failure, "comparison": None, "refusal": None}
    # Playing on would show cards that nobody has drawn yet.
    if explainer.story.viewer != "all" or failure:
        return render_text("disputes/whatif_panel.html", audited.language, options=None, **context)
    commands = _commands(explainer)
    seq = number_in(query, "replace")
    editor = _editor(explainer, seq, query) if seq in commands and seq else None
    sets = [*sets, *_unsaved(query.get("rules", ""), audited.language)]
    chosen = next((each for each in sets if each.id == query.get("rules")), None)
    context["deleted"] = bool(query.get("rules")) and not chosen
    if "run" in query and not context["deleted"]:
        # An option that is left as played does not override the chosen set.
        changed = [name for name, value in _as_played(explainer).items() if query.get(name, value) != value]
        try:
            options = read_options(f"{name}={query[name]}" for name in changed)
            other = what_if(
                audited.records,
                options,
                editor.replacement if editor else None,
                chosen.rules if chosen else None,
            )
            context["comparison"] = compare(audited.records, other, audited.language, audited.names)
        except Refusal as refusal:
            context["refusal"] = refusal
    context |= {
        "options": _options(explainer, query),
        "commands": commands,
        "editor": editor,
        "sets": sets,
        "chosen": chosen,
    }
    return render_text("disputes/whatif_panel.html", audited.language, **context)


def _unsaved(text: str, language: Language) -> list[OfferedRules]:
    """A set that has no name yet is spelled out in the address, as in its file."""
    _ = translator(language, __name__)
    try:
        return [
            offered(text, NamedRules(_("The unsaved set"), playable(read_rules(text.encode()))), language)
        ]
    except (KnownError, UnicodeError):
        return []


def _as_played(explainer: Explainer) -> dict[str, str]:
    played = asdict(explainer.story.after(1).options)
    played |= {name: played[name] or reading.usual for name, reading in READINGS.items()}
    return {name: str(value) for name, value in played.items()}


def _options(explainer: Explainer, query: Mapping[str, str]) -> list[dict[str, Any]]:
    played = _as_played(explainer)
    return [
        {
            **option._asdict(),
            "played": played[option.name],
            "chosen": query.get(option.name, played[option.name]),
        }
        for option in named_options(explainer.language)
        if option.name not in _SET_UP_OPTIONS or not explainer.story.created.scenario.position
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
