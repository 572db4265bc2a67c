"""A site's page for each game, and the viewer that they share. A worker process makes them."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import msgspec

from projections.language import Language, translator
from projections.rulebook import rules
from replays.archive.packing import Member, packed
from replays.errors import CheckFailed, Unreadable
from replays.files import read_records
from server.http.web.standalone import linked_page, script_file, styles_in_one
from server.viewer.export import SCRIPT, STYLES, export_context
from server.viewer.heading import Badge, Heading
from server.viewer.prepared_replay import ReplayInput, prepare


class SiteGame(NamedTuple):
    """`replay` is as the archive has it. The pages and `archive` are addresses from the site's top."""

    id: str
    replay: bytes
    # Empty where the nicknames in the replay are shown.
    names: tuple[str, ...]
    round: int
    table: int
    # Its table's result in words, if this is the game that decides it.
    counts: str | None
    round_page: str
    rules_page: str
    archive: str


def page_of(game: str) -> str:
    return f"games/{game}.html"


def game_pages(games: Sequence[SiteGame], title: str, language: Language) -> dict[str, Member]:
    """By id. A game that the viewer cannot show is left to the archive."""
    pages = {}
    for game in games:
        with suppress(CheckFailed, Unreadable):
            pages[game.id] = packed(page_of(game.id), _page(game, title, language).encode())
    return pages


def viewer_files(language: Language) -> Iterator[tuple[str, str]]:
    shared_rules = json.dumps(msgspec.to_builtins(rules(language)), ensure_ascii=False)
    yield (
        "viewer.js",
        f"globalThis.parobotsRules = {shared_rules};\n{script_file(language, 'viewer', SCRIPT)}",
    )
    yield "viewer.css", styles_in_one([*STYLES, "/static/publishing/site-header.css"])


def _page(game: SiteGame, title: str, language: Language) -> str:
    replay = ReplayInput(read_records(game.replay), names=game.names)
    prepared = prepare(replay, language)
    context = export_context(replay, prepared, language)
    context |= {
        "heading": _as_counted(prepared.heading, game.counts, language),
        # The viewer's script has the standard ones.
        "rules": {each.rule: context["rules"][each.rule] for each in prepared.differences},
        "rules_at": f"../{game.rules_page}#rule-",
    }
    return linked_page(
        "viewer/published.html",
        language,
        style="../viewer.css",
        script="../viewer.js",
        game=game,
        event_title=title,
        **context,
    )


def _as_counted(heading: Heading, counts: str | None, language: Language) -> Heading:
    """An archived replay stops at its last report, so it may lack a result that was typed later."""
    if not (counts and heading.result) or counts.startswith(heading.result):
        return heading
    _ = translator(language, __name__)
    meaning = _("The tournament counts another result. {result}", result=counts)
    badge = Badge("warn", "scales", _("Counted otherwise"), meaning, urgent=True)
    return replace(heading, badges=[*heading.badges, badge])
