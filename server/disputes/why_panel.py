"""The audit page's "Why": the log, filtered, with the boards before and after."""

from collections.abc import Mapping
from typing import Any

from domain.limits import MAX_EXPLANATIONS_SHOWN
from projections.explain import Explainer, Selection
from projections.explain.story import Story
from projections.explain.text import moment_name
from projections.language import N_, Language, translator
from projections.rulebook import rules
from projections.view import view_of
from server.disputes.audited_game import AuditedGame
from server.disputes.option_names import other_readings
from server.http.web.pages import render_text

MAX_SHOWN_OPEN = 8

_KINDS = {
    "golem_blocked": N_("Blocked steps"),
    "golem_idled": N_("Idle Golems"),
    "golem_moved": N_("Moves"),
    "golem_turned": N_("Turns"),
    "condition_decided": N_("Conditions"),
    "golem_struck": N_("Strikes"),
    "damage_summed": N_("Damage"),
    "barrel_broken": N_("Broken Barrels"),
    "card_drawn": N_("Event cards drawn"),
    "nothing_happened": N_("Cards with no effect"),
    "knight_stunned": N_("Stunned Knights"),
    "knight_repelled": N_("Repelled Knights"),
    "knight_attacked": N_("Knights' blows"),
    "program_handed_in": N_("Programs"),
    "card_stolen": N_("Thefts"),
    "card_swapped": N_("Swaps"),
    "command_accepted": N_("Commands"),
    "deck_shuffled": N_("Shuffles"),
    "flagged": N_("Flags"),
    "ruled": N_("Rulings"),
    "secrets_opened": N_("Looks at the secrets"),
}


def number_in(query: Mapping[str, str], name: str) -> int | None:
    text = query.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else None


def moment_choices(story: Story, language: Language) -> list[tuple[int, str]]:
    """The first record of each line, and of each round's programs, with its name."""
    return [(story.seqs_of(*when)[0], moment_name(*when, language).capitalize()) for when in story.lines()]


def why_panel(audited: AuditedGame, query: Mapping[str, str]) -> str:
    """`seq` picks a record and shows its line. With `seq=0`, the filters apply to the whole game."""
    explainer, failure = audited.explainer()
    story, _ = explainer.story, translator(audited.language, __name__)
    seq = number_in(query, "seq")
    seq = _last_line(story) if seq is None else min(seq, story.last)
    round_, line = story.round_and_line(seq) if seq else (None, None)
    selection = Selection(
        None, round_, line, number_in(query, "seat"), query.get("rule") or None, query.get("kind") or None
    )
    found = explainer.select(selection)
    choices = moment_choices(story, audited.language)
    return render_text(
        "disputes/why_panel.html",
        audited.language,
        audited=audited,
        failure=failure,
        names=story.names,
        selection=selection,
        choices=choices,
        kinds={kind: _(name) for kind, name in _KINDS.items()},
        rules=rules(audited.language).values(),
        found=found[:MAX_EXPLANATIONS_SHOWN],
        left_out=max(len(found) - MAX_EXPLANATIONS_SHOWN, 0),
        last_board=view_of(story.after(story.last), story.viewer),
        all_open=len(found) <= MAX_SHOWN_OPEN,
        **_moment(explainer, seq, [start for start, _name in choices]),
    )


def _last_line(story: Story) -> int:
    run = [when for when in story.lines() if when[1]] or story.lines()
    return story.seqs_of(*run[-1])[0]


def _moment(explainer: Explainer, seq: int, starts: list[int]) -> dict[str, Any]:
    story = explainer.story
    if not seq:
        return {"start": 0, "picked": None, "boards": None, "earlier": None, "later": None}
    start = max(start for start in starts if start <= seq)
    end = story.end_of_line(seq)
    picked = explainer.explain(seq) if seq != start else None
    return {
        "start": start,
        "picked": picked,
        "other_readings": picked and other_readings(picked, story.after(story.last), explainer.language),
        "boards": [view_of(state, story.viewer) for state in (story.before(start), story.after(end))],
        "earlier": max((other for other in starts if other < start), default=None),
        "later": end + 1 if end < story.last else None,
    }
