from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click
import msgspec

from domain.club_rules import ClubRules
from domain.limits import MAX_ARCHIVE_BYTES
from domain.refusal import Refusal
from domain.value import Value
from projections.explain.text import moment_name
from projections.text_board import plain
from replays.archive.championship import ChampionshipReader
from replays.archive.files import ArchiveReader, WholeChampionship, game_path
from replays.archive.games import ArchivedGame, games_in, is_tournament_archive
from replays.archive.stream import check_stream
from replays.encodings import Encoding
from replays.errors import CheckFailed, Unreadable
from replays.game_file import verify_game
from replays.impact import Impact, Moment, Move, impact_on, moves_in
from replays.record import Record
from replays.verify import Verified, verify
from replays.whatif import read_options
from server.cli.archived_game import open_archive
from server.cli.console import FAILED, UNREADABLE, complain, encoding_option, naming, read_file_or_archive
from server.cli.rules_option import chosen_rules, options_option, rules_option


class _Standings(Value, frozen=True):
    tournament: str
    title: str
    moves: list[Move]


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1)
@click.option(
    "--db", "database", metavar="PATH_OR_URL", help="Every game of a database, even while it serves."
)
@rules_option
@options_option
@click.option("--json", "as_json", is_flag=True, help="Print every game's verdict as JSON.")
@encoding_option
def impact(
    files: tuple[str, ...],
    database: str | None,
    rules: str | None,
    settings: tuple[str, ...],
    as_json: bool,
    encoding: Encoding | None,
) -> None:
    """Play many games again under other rules or options.

    It shows which games part, at which moment, and which results and standings would change.
    A FILE is a replay, a scoresheet, or a tournament's or a championship's archive.
    """
    if not files and database is None:
        raise click.UsageError("Give FILEs, or --db, or both.")
    with naming("--option"):
        options = read_options(settings)
    survey = _Survey(options, chosen_rules(rules, settings) if rules else None)
    for file in files:
        survey.add_file(file, encoding)
    if database is not None:
        survey.add_database(database)
    click.echo(_as_json(survey) if as_json else "\n".join(map(plain, _table(survey))))
    raise SystemExit(survey.status)


class _Survey:
    """A game that cannot be played again is named, and the others go on."""

    def __init__(self, options: dict[str, Any], rules: ClubRules | None) -> None:
        self._options, self._rules = options, rules
        self.games: list[Impact] = []
        self.standings: list[_Standings] = []
        self.status = 0

    def add_file(self, file: str, encoding: Encoding | None) -> None:
        with self._noting_faults(file):
            content = read_file_or_archive(file)
            if not is_tournament_archive(content):
                self._add(file, *verify_game(content, encoding))
                return
            try:
                self._add_archive(file, *open_archive(content))
            except WholeChampionship:
                self._add_sections(file, ChampionshipReader(content))

    def add_database(self, database: str) -> None:
        # Imported here, since the store would slow down the start for plain files.
        from server.cli.database import with_store
        from server.store.base import GAME_STREAMS, TOURNAMENT_STREAMS, Store

        async def add_games(store: Store) -> None:
            changed: dict[str, list[Impact]] = {}
            for stream in [each async for each in store.streams(GAME_STREAMS)]:
                game = stream.removeprefix(GAME_STREAMS)
                with self._noting_faults(game):
                    records = await store.read(stream)
                    self._add(game, records, played := verify(records))
                    if played.created.tournament and self.games[-1].result == "changed":
                        changed.setdefault(played.created.tournament.id, []).append(self.games[-1])
            for tournament, games in changed.items():
                with self._noting_faults(tournament):
                    if records := await store.read(TOURNAMENT_STREAMS + tournament):
                        self._add_standings(records, games)

        with_store(database, "read", add_games)

    def _add_sections(self, file: str, championship: ChampionshipReader) -> None:
        for path in championship.section_paths():
            with self._noting_faults(source := f"{file}: {path}"):
                section = ArchiveReader(championship.read(path, MAX_ARCHIVE_BYTES))
                self._add_archive(source, section, games_in(section))

    def _add_archive(self, source: str, archive: ArchiveReader, games: list[ArchivedGame]) -> None:
        first = len(self.games)
        for game in games:
            with self._noting_faults(f"{source}: {game.id}"):
                self._add(game.id, *verify_game(archive.read(game_path(game.id))))
        if changed := [each for each in self.games[first:] if each.result == "changed"]:
            self._add_standings(archive.stream(), changed)

    def _add(self, source: str, records: list[Record], played: Verified) -> None:
        self.games.append(impact_on(source, records, played, self._options, self._rules))

    def _add_standings(self, stream: Sequence[Record], changed: list[Impact]) -> None:
        state = check_stream(stream).state
        if moves := moves_in(state, {each.source: each.imagined for each in changed if each.imagined}):
            self.standings.append(_Standings(state.id, state.settings.title, moves))

    @contextmanager
    def _noting_faults(self, source: str) -> Iterator[None]:
        try:
            yield
        except (Unreadable, CheckFailed, Refusal, ValueError) as fault:
            complain(f"{source}: {fault}")
            self.status = max(self.status, FAILED if isinstance(fault, CheckFailed | Refusal) else UNREADABLE)


def _as_json(survey: _Survey) -> bytes:
    games = [
        {"source": each.source, "parts_at": each.parts_at, "result": each.result} for each in survey.games
    ]
    return msgspec.json.encode(
        {"games": games} | ({"standings": survey.standings} if survey.standings else {})
    )


def _table(survey: _Survey) -> Iterator[str]:
    parted = [game for game in survey.games if game.differs]
    if parted:
        yield f"parts at  {'moment':<18}result   game"
    for game in parted:
        where = f"{game.parts_at or '-':>8}  {_when(game.moment):<18}"
        yield f"{where}{game.result:<7}  {game.source}{_remark(game)}"
    results = Counter(game.result for game in survey.games)
    yield (
        f"{len(parted)} of {len(survey.games)} games part. Results: {results['same']} the same, "
        f"{results['changed']} changed, {results['unknown']} unknown."
    )
    if unfinished := sum(game.places is None for game in survey.games):
        yield f"Of the unknown, {unfinished} had not ended as played."
    if parted:
        yield "The recorded commands were given again. Under other rules, the players may have chosen others."
        yield "To see a game both ways, give it to `parobots whatif` with the same change."
    for event in survey.standings:
        yield from ("", f"The standings of {event.title}, with the same pairings and only the known changes:")
        for move in event.moves:
            places = f"place {move.place or '-'} -> {move.imagined_place or '-'}"
            yield f"  {places:<18}points {move.points:g} -> {move.imagined_points:g}  {move.nickname}"


def _when(moment: Moment | None) -> str:
    return moment_name(moment.round, moment.line, "en") if moment else "after the end"


def _remark(game: Impact) -> str:
    if game.result == "changed":
        return (
            f" (places {' '.join(map(str, game.places or ()))} -> {' '.join(map(str, game.imagined or ()))})"
        )
    if game.misfit:
        return f" (the commands stop fitting in {_when(game.misfit)})"
    return "" if game.result == "same" else " (the commands run out)"
