"""A replay as one page that plays from disk, and still tells the game where scripts do not run."""

from base64 import b64encode
from itertools import groupby
from typing import Any, NamedTuple

import msgspec

from projections.language import Language
from projections.narration import Narrator, Sentence
from projections.rulebook import rules
from projections.rulebook.differences import all_marked
from projections.view import View, view_of
from replays.files import write_records
from replays.history import Moment
from server.http.web.rule_links import ids_in
from server.http.web.standalone import standalone_page
from server.viewer.prepared_replay import PreparedReplay, ReplayInput, narrator_of
from server.viewer.shown_review import ShownReview

SCRIPT = "/static/viewer/exported.js"
STYLES = (
    "/static/web/charts.css",
    *(f"/static/viewer/{name}.css" for name in ("viewer", "transport", "story", "review", "printed")),
)


class Chapter(NamedTuple):
    """A round, or the set-up. `view` is the board as its programs were about to run."""

    view: View
    sentences: list[tuple[str, Sentence]]


def export_page(
    replay: ReplayInput, prepared: PreparedReplay, language: Language, review: ShownReview | None = None
) -> str:
    return standalone_page(
        "viewer/exported.html",
        language,
        script=SCRIPT,
        styles=STYLES,
        replay_base64=b64encode(write_records(replay.records)).decode(),
        **export_context(replay, prepared, language) | {"review": review},
    )


def export_context(replay: ReplayInput, prepared: PreparedReplay, language: Language) -> dict[str, Any]:
    """What exported.html needs, whether it travels alone or in an event's site."""
    history = list(replay.history(len(prepared.frames)))
    last = history[-1].state
    narrator = narrator_of(last, language)
    rounds = groupby(history, key=lambda moment: moment.state.round)
    chapters = [_chapter(list(round_), narrator) for _, round_ in rounds]
    cited = {sentence.rule for chapter in chapters for _, sentence in chapter.sentences}
    return {
        "heading": prepared.heading,
        "reel": msgspec.json.decode(prepared.reel()),
        "rules": all_marked(rules(language), prepared.differences),
        "rules_at": "#rule-",
        "cited": _with_those_they_name(cited, language),
        "chapters": chapters,
        "review": None,
        "last": view_of(last, "all"),
    }


def _with_those_they_name(cited: set[str | None], language: Language) -> set[str | None]:
    named = {id for rule in rules(language).values() if rule.id in cited for id in ids_in(rule.text)}
    return cited if named <= cited else _with_those_they_name(cited | named, language)


def _chapter(history: list[Moment], narrator: Narrator) -> Chapter:
    laid = next((moment for moment in history if moment.record.type == "programs_laid"), history[-1])
    told = [
        (record.type, narrator.tell(record.type, msgspec.json.decode(record.data)))
        for record, _, _ in history
    ]
    return Chapter(view_of(laid.state, "all"), [entry for entry in told if not entry[1].routine])
