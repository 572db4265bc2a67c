"""`verify --db`: every game and tournament in a database."""

import asyncio
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import NamedTuple, TypeVar

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from domain.annotations import Flagged, Ruled, VaultRef
from domain.tournament.events import TournamentCommand
from projections.listing import Listing
from projections.read_models.disputes import DISPUTES, Dispute
from projections.read_models.games import GAME_LIST
from projections.read_models.tournaments import TOURNAMENT_LIST
from projections.text_board import plain
from replays.archive.stream import check_stream, event_of
from replays.archive.verify import check_game
from replays.errors import CheckFailed, Unreadable
from replays.game_records import notes_in
from replays.receipts import Receipt
from replays.record import Record
from replays.verify import verify
from replays.vouching import check_receipts
from server.cli.console import FAILED, complain
from server.cli.database import with_store
from server.cli.proof import Logs
from server.runtime.fair_queue import Priority, Ticket
from server.runtime.workers import Workers
from server.store.base import GAME_STREAMS, TOURNAMENT_STREAMS, Store, Unavailable
from server.store.sealed_texts import GAME_TEXTS, TOURNAMENT_TEXTS, TextKind, reference_of
from server.store.vault import VaultKind

T = TypeVar("T")

# Below this, starting other processes costs more than it saves.
STREAMS_WORTH_A_PROCESS = 200
STREAMS_IN_A_BATCH = 25


# An audit migrates nothing, so it may find the queue where the first schema kept it.
_QUEUE_OF_THE_FIRST_SCHEMA = (VaultKind("dispute", Dispute), VaultKind("old_dispute", Dispute))


class _End(NamedTuple):
    over: bool
    places: tuple[int, ...] | None


def verify_database(database: str, receipts: Sequence[Receipt]) -> int:
    """Says what fails, and returns the exit status."""
    return with_store(database, "read", lambda store: _Audit(store, receipts).run())


def with_logs(database: str, check: Callable[[Logs], T]) -> T:
    """Lets a check of files, which runs in a thread of its own, ask the database for games."""

    async def run(store: Store) -> T:
        loop = asyncio.get_running_loop()

        def logs(game: str) -> list[Record]:
            return asyncio.run_coroutine_threadsafe(store.read(GAME_STREAMS + game), loop).result()

        return await asyncio.to_thread(check, logs)

    return with_store(database, "read", run)


class _Audit:
    def __init__(self, store: Store, receipts: Sequence[Receipt]) -> None:
        self._store = store
        self._receipts = receipts
        self._failed: set[str] = set()
        self._records = 0
        self._unfinished = 0
        self._last_flags: dict[str, int] = {}
        self._listings: dict[str, Listing] = {}

    async def run(self) -> int:
        # The lists are read first, so that a game created meanwhile is not taken for a lost one.
        expected = {GAME_STREAMS + each.game: "there is a receipt for it" for each in self._receipts}
        expected |= await self._read_lists()
        games = [stream async for stream in self._store.streams(GAME_STREAMS)]
        tournaments = [stream async for stream in self._store.streams(TOURNAMENT_STREAMS)]
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True)) as progress:
            await self._check_games(games, progress)
            for stream in progress.track(tournaments, description="Tournaments") if tournaments else ():
                await self._check_tournament(stream)
        for stream in sorted(expected.keys() - {*games, *tournaments}):
            self._fail(stream, f"{expected[stream]}, but the log lacks its first record")
        sound_games, sound_tournaments = (
            len(set(streams) - self._failed) for streams in (games, tournaments)
        )
        click.echo(
            plain(
                f"{self._store.location}: {sound_games} of {len(games)} games and {sound_tournaments} of "
                f"{len(tournaments)} tournaments are sound; {self._records} records were read; "
                f"unfinished games: {self._unfinished}"
            )
        )
        return FAILED if self._failed else 0

    async def _read_lists(self) -> dict[str, str]:
        """The streams that they name, each with the list's name."""
        store, models = self._store, await self._store.progress()
        self._listings = {listing.id: listing for listing in await store.select(GAME_LIST)}
        disputes = await store.select(DISPUTES) if "disputes" in models else []
        for kind in _QUEUE_OF_THE_FIRST_SCHEMA:
            disputes += (await kind.list(store)).values()
        self._last_flags = {each.game: each.seq for each in sorted(disputes, key=attrgetter("seq"))}
        tournaments = await store.select(TOURNAMENT_LIST) if "tournaments" in models else []
        return {GAME_STREAMS + id: "it is in the list of games" for id in self._listings} | {
            TOURNAMENT_STREAMS + each.id: "it is in the list of tournaments" for each in tournaments
        }

    async def _check_games(self, streams: list[str], progress: Progress) -> None:
        bar = progress.add_task("Games", total=len(streams))
        batches = iter(range(0, len(streams), STREAMS_IN_A_BATCH))
        workers = Workers() if len(streams) >= STREAMS_WORTH_A_PROCESS else None

        async def take_batches() -> None:
            for start in batches:
                batch = streams[start : start + STREAMS_IN_A_BATCH]
                games = {stream: records for stream in batch if (records := await self._read(stream))}
                outcomes = (
                    await workers.in_process(Ticket(Priority.OFFICIAL), _outcomes, games, self._receipts)
                    if workers
                    else _outcomes(games, self._receipts)
                )
                for stream, outcome in outcomes.items():
                    if isinstance(outcome, str):
                        self._fail(stream, outcome)
                    else:
                        await self._hold_against_the_rest(stream, games[stream], outcome)
                progress.advance(bar, len(batch))

        try:
            await asyncio.gather(
                *(take_batches() for _ in range(workers.process_count + 1 if workers else 1))
            )
        finally:
            if workers:
                workers.close()

    async def _hold_against_the_rest(self, stream: str, records: list[Record], end: _End) -> None:
        """Any start of a sound log is sound too. Only what lies beside the log shows that its end is lost."""
        game = stream.removeprefix(GAME_STREAMS)
        self._unfinished += not end.over
        listing = self._listings.get(game)
        if listing and not _agrees(listing, records, end):
            self._fail(stream, f"the log stops at seq {len(records)}, and the list of games shows more")
        elif self._last_flags.get(game, 0) > len(records):
            self._fail(stream, f"the log stops at seq {len(records)}, and the queue shows a later flag")
        await self._check_texts(stream, GAME_TEXTS, _typed_into_game(records))

    async def _check_texts(self, stream: str, kind: TextKind, typed: dict[int, VaultRef]) -> None:
        if typed:
            texts = await kind.some(self._store, typed.values())
            for seq, reference in typed.items():
                if texts.was_changed(reference):
                    self._fail(stream, f"the text typed for seq {seq} was changed")

    async def _check_tournament(self, stream: str) -> None:
        """Its commands must give its records, and each result that it holds must be its game's."""
        where = ""
        try:
            if not (records := await self._read(stream)):
                return
            checked = check_stream(records)
            await self._check_texts(
                stream, TOURNAMENT_TEXTS, _typed_into_tournament(checked.state.id, records)
            )
            for game in checked.reports:
                where = f"its game {game} "
                played = (
                    [] if GAME_STREAMS + game in self._failed else await self._store.read(GAME_STREAMS + game)
                )
                if not played:
                    self._fail(stream, f"{where}is missing, or is not sound")
                    return
                # A later ruling may be on its way to the tournament, since the server can be running.
                check_game(checked, checked.state.games[game], played[: checked.reports[game][-1].seq])
        except (CheckFailed, Unreadable) as failure:
            self._fail(stream, f"{where}{failure}")

    async def _read(self, stream: str) -> list[Record]:
        try:
            records = await self._store.read(stream)
        except (ValueError, Unavailable) as error:
            self._fail(stream, f"its rows cannot be read as records: {error}")
            return []
        self._records += len(records)
        return records

    def _fail(self, stream: str, fault: str) -> None:
        self._failed.add(stream)
        complain(f"{stream}: {fault}")


def _typed_into_game(records: Sequence[Record]) -> dict[int, VaultRef]:
    """Each flag's note and each ruling's reason, by `seq`."""
    typed = {}
    for seq, _time, note in notes_in(records):
        if isinstance(note, Ruled):
            typed[seq] = note.reason
        elif isinstance(note, Flagged) and note.note:
            typed[seq] = note.note
    return typed


def _typed_into_tournament(id: str, records: Sequence[Record]) -> dict[int, VaultRef]:
    given = {
        record.seq: event for record in records if isinstance(event := event_of(record), TournamentCommand)
    }
    notes = {seq: getattr(event.command, "note", "") for seq, event in given.items()}
    return {seq: reference_of(id, note) for seq, note in notes.items() if note}


def _agrees(listing: Listing, records: Sequence[Record], end: _End) -> bool:
    """The log may be ahead of the listing, which was read first, but never behind it."""
    reached = any(record.time == listing.updated_at for record in records)
    return reached and (end.over or listing.status == "playing") and listing.places in (None, end.places)


def _outcomes(games: dict[str, list[Record]], receipts: Sequence[Receipt]) -> dict[str, _End | str]:
    """How each game ends, or its fault."""
    outcomes: dict[str, _End | str] = {}
    for stream, records in games.items():
        game = stream.removeprefix(GAME_STREAMS)
        try:
            verified = verify(records)
            if verified.created.game != game:
                raise CheckFailed(1, "it is filed under another game's id")
            if any(receipt.game == game for receipt in receipts):
                check_receipts(records, receipts)
            outcomes[stream] = _End(verified.state.over, verified.state.places)
        except (CheckFailed, Unreadable, ValueError) as failure:
            outcomes[stream] = str(failure)
    return outcomes
