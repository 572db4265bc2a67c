from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click
import msgspec

from domain.refusal import Refusal
from projections.text_board import plain
from replays.archive.files import game_path
from replays.archive.games import is_tournament_archive
from replays.encodings import Encoding
from replays.errors import CheckFailed, Unreadable
from replays.game_file import verify_game
from replays.impact import Impact, impact_on
from replays.record import Record
from replays.verify import Verified, verify
from replays.whatif import read_options
from server.cli.archived_game import open_archive
from server.cli.console import FAILED, UNREADABLE, complain, encoding_option, naming, read_file_or_archive


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1)
@click.option(
    "--db", "database", metavar="PATH_OR_URL", help="Every game of a database, even while it serves."
)
@click.option("--option", "settings", multiple=True, metavar="NAME=VALUE", help="Such as head_on=swap.")
@click.option("--json", "as_json", is_flag=True, help="Print every game's verdict as JSON.")
@encoding_option
def impact(
    files: tuple[str, ...],
    database: str | None,
    settings: tuple[str, ...],
    as_json: bool,
    encoding: Encoding | None,
) -> None:
    """Play many games again with options changed.

    It shows which games part, at which record, and whose result would change.
    A FILE is a replay, a scoresheet or a tournament's archive.
    """
    if not files and database is None:
        raise click.UsageError("Give FILEs, or --db, or both.")
    with naming("--option"):
        survey = _Survey(read_options(settings))
    for file in files:
        survey.add_file(file, encoding)
    if database is not None:
        survey.add_database(database)
    click.echo(msgspec.json.encode({"games": survey.games}) if as_json else "\n".join(_table(survey.games)))
    raise SystemExit(survey.status)


class _Survey:
    """A game that cannot be played again is named, and the others go on."""

    def __init__(self, options: dict[str, Any]) -> None:
        self._options = options
        self.games: list[Impact] = []
        self.status = 0

    def add_file(self, file: str, encoding: Encoding | None) -> None:
        with self._noting_faults(file):
            content = read_file_or_archive(file)
            if not is_tournament_archive(content):
                self._add(file, *verify_game(content, encoding))
                return
            archive, games = open_archive(content)
            for game in games:
                with self._noting_faults(f"{file}: {game.id}"):
                    self._add(game.id, *verify_game(archive.read(game_path(game.id))))

    def add_database(self, database: str) -> None:
        # Imported here, since the store would slow down the start for plain files.
        from server.cli.database import with_store
        from server.store.base import GAME_STREAMS, Store

        async def add_games(store: Store) -> None:
            for stream in [each async for each in store.streams(GAME_STREAMS)]:
                game = stream.removeprefix(GAME_STREAMS)
                with self._noting_faults(game):
                    records = await store.read(stream)
                    self._add(game, records, verify(records))

        with_store(database, "read", add_games)

    def _add(self, source: str, records: list[Record], played: Verified) -> None:
        self.games.append(impact_on(source, records, played.state.places, self._options))

    @contextmanager
    def _noting_faults(self, source: str) -> Iterator[None]:
        try:
            yield
        except (Unreadable, CheckFailed, Refusal, ValueError) as fault:
            complain(f"{source}: {fault}")
            self.status = max(self.status, FAILED if isinstance(fault, CheckFailed | Refusal) else UNREADABLE)


def _table(games: list[Impact]) -> Iterator[str]:
    parted = [game for game in games if game.parts_at or game.result == "changed"]
    if parted:
        yield "parts at  result   game"
        yield from (f"{game.parts_at or '-':>8}  {game.result:<7}  {plain(game.source)}" for game in parted)
    results = Counter(game.result for game in games)
    yield (
        f"{len(parted)} of {len(games)} games part. Results: {results['same']} the same, "
        f"{results['changed']} changed, {results['unknown']} unknown."
    )
