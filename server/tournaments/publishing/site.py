"""An event as a ZIP file of pages, which work from a disk or from any web server."""

from collections.abc import Container, Iterator, Sequence
from hashlib import sha256
from itertools import starmap
from typing import Any, NamedTuple

from aiohttp import web

from domain.limits import MOST_GAMES_ON_A_SITE, WAITING_EXPORTS
from domain.tournament.state import Game
from projections.rulebook import rules
from projections.rulebook.differences import all_marked, differences
from replays.archive.files import ArchiveReader, game_path
from replays.archive.packing import Member, packed, zipped
from server.http.jobs import in_process, in_thread
from server.http.web.standalone import linked_page, styles_in_one
from server.tournaments.event_rules import rules_of
from server.tournaments.publishing.bracket import bracket_of
from server.tournaments.publishing.game_pages import SiteGame, game_pages, page_of, viewer_files
from server.tournaments.publishing.publication import Part, Publication

# One batch runs at a time, so that other work gets its turn between them.
GAMES_IN_A_BATCH = 10
STYLES = ("/static/hall/hall.css", "/static/publishing/site-header.css", "/static/publishing/site.css")


class SitePart(NamedTuple):
    """A part with its archive. The names of its files begin with `prefix`."""

    part: Part
    archive: bytes
    prefix: str

    def file(self, name: str) -> str:
        return self.prefix + name

    @property
    def standings_page(self) -> str:
        return f"index.html#{self.prefix}standings" if self.prefix else "index.html"

    def round_page(self, round: int) -> str:
        return self.file(f"round-{round}.html")

    @property
    def archive_digest(self) -> str:
        return sha256(self.archive).hexdigest()


async def site_of(request: web.Request, event: Publication, archives: Sequence[bytes]) -> bytes:
    """Its games are read from the archives alone, which hold no running game."""
    parts = [
        SitePart(part, archive, f"section-{number}-" if event.is_championship else "")
        for number, (part, archive) in enumerate(zip(event.parts, archives, strict=True), 1)
    ]
    games, left_out = await in_thread(request, _games_to_show, parts)
    pages: dict[str, Member] = {}
    for start in range(0, len(games), GAMES_IN_A_BATCH):
        batch = await in_thread(request, list, starmap(_site_game, games[start : start + GAMES_IN_A_BATCH]))
        pages |= await in_process(request, WAITING_EXPORTS, game_pages, batch, event.title, event.language)
    return await in_thread(request, lambda: zipped([*_files(event, parts, pages, left_out), *pages.values()]))


def _games_to_show(parts: Sequence[SitePart]) -> tuple[list[tuple[SitePart, ArchiveReader, Game]], int]:
    """Beyond the limit, those of the last rounds' top tables, and how many that leaves out."""
    found: list[tuple[SitePart, ArchiveReader, Game]] = []
    for each in parts:
        archive, state = ArchiveReader(each.archive), each.part.state
        games = (game for game in state.games.values() if state.table_for(game))
        found += [(each, archive, game) for game in games if game_path(game.id) in archive]
    found.sort(key=lambda each: (len(each[0].part.rounds) - each[2].round, each[2].table))
    return found[:MOST_GAMES_ON_A_SITE], len(found[MOST_GAMES_ON_A_SITE:])


def _site_game(within: SitePart, archive: ArchiveReader, game: Game) -> SiteGame:
    part = within.part
    decides = part.state.table(game.round, game.table).deciding_game == game.id
    return SiteGame(
        id=game.id,
        replay=archive.read(game_path(game.id)),
        names=tuple(part.standings.names[each] for each in game.players) if part.named else (),
        round=game.round,
        table=game.table,
        counts=part.results.get((game.round, game.table)) if decides else None,
        round_page=within.round_page(game.round),
        rules_page=within.file("rules.html"),
        archive=within.file("archive.zip"),
    )


def _files(
    event: Publication, parts: Sequence[SitePart], games: Container[str], left_out: int
) -> Iterator[Member]:
    def page(name: str, template: str, **context: Any) -> Member:
        context |= event.context() | {
            "parts": parts,
            "here": name,
            "shown": games,
            "page_of": page_of,
            "medals": True,
        }
        text = linked_page(f"publishing/site/{template}.html", event.language, style="site.css", **context)
        return packed(name, text.encode())

    yield page("index.html", "index", left_out=left_out)
    for each in parts:
        if each.part.rounds:
            yield page(each.file("crosstable.html"), "crosstable", within=each)
        if each.part.bracket_rounds:
            yield page(each.file("bracket.html"), "bracket", within=each, bracket=bracket_of(each.part))
        for round in each.part.rounds:
            yield page(each.round_page(round.number), "round", within=each, round=round)
        found = differences(rules_of(each.part.state), event.language, with_options=True)
        own = all_marked(rules(event.language), found)
        yield page(each.file("rules.html"), "rules", within=each, rules=own, cited=own, differences=found)
        yield packed(each.file("archive.zip"), each.archive)
    yield packed("site.css", styles_in_one(STYLES).encode())
    for name, text in viewer_files(event.language) if games else ():
        yield packed(name, text.encode())
