"""The evidence for one dispute."""

from collections.abc import Sequence
from typing import Any

from projections.explain import Explanation
from projections.explain.complaints import case_for
from projections.explain.text import moment_name
from projections.language import Language
from projections.view import view_of
from server.disputes.audited_game import AuditedGame
from server.disputes.option_names import other_readings
from server.disputes.timeline import Entry
from server.disputes.timeline_rows import rows_of
from server.disputes.views import FlagView
from server.disputes.why_panel import moment_choices


def evidence(
    audited: AuditedGame, flag: FlagView, entries: Sequence[Entry] | None, picked: int = 0
) -> dict[str, Any]:
    """`entries` is the seat's timeline, or None for a reader who may not see it."""
    explainer, failure = audited.explainer()
    story = explainer.story
    at = min(flag.at, story.last)
    case = case_for(explainer, flag.complaint, flag.seat, at, picked)
    round_, line = story.round_and_line(at)
    rows = None if entries is None else rows_of(explainer, flag.seat, entries)
    answerable = flag.at <= story.last
    return {
        "case": case,
        "answerable": answerable,
        "other_readings": other_readings(case.main, story.after(story.last), audited.language),
        "failure": failure,
        "moment": moment_name(round_, line, audited.language),
        "boards": [view_of(story.after(seq), story.viewer) for seq in (case.before, case.after)],
        # A reason is public, so none is drawn from opened secrets.
        "finding": _as_a_reason(case.main, audited.language)
        if answerable and case.to_the_point and not audited.opened_at
        else None,
        "rows": rows and [row for row in rows if story.round_and_line(row.about)[0] == round_],
        "seed": story.seed,
    }


def _as_a_reason(cause: Explanation, language: Language) -> str:
    rule = f" ({cause.rules[0].id})" if cause.rules else ""
    return f"{moment_name(cause.round, cause.line, language).capitalize()}. {cause.verdict}{rule}"


def desk(audited: AuditedGame, entries: Sequence[Entry]) -> dict[str, Any]:
    """For an arbiter: the moments that can be flagged, and each seat's whole timeline."""
    explainer, _ = audited.explainer()
    story = explainer.story
    last_round_run = max(
        (round_ for round_, line in story.lines() if line), default=story.after(story.last).round
    )
    return {
        "choices": moment_choices(story, audited.language),
        "likeliest": story.seqs_of(last_round_run)[0],
        "timelines": [rows_of(explainer, seat, entries) for seat in range(1, len(story.names) + 1)],
    }
