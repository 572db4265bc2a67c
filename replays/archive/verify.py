"""Checks an archive offline: each game by the rules, each result against its game, and the standings."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from domain.tournament.games import link_for, scenario_of
from domain.tournament.state import Game, Tournament
from replays.archive.files import (
    STANDINGS,
    STREAM,
    ArchiveReader,
    game_path,
    published_standings,
)
from replays.archive.overrides import overrides
from replays.archive.reports import report_of
from replays.archive.stream import CheckedStream, check_stream
from replays.errors import CheckFailed, Unreadable
from replays.files import as_text, read_records
from replays.record import Head, Record, head_of
from replays.verify import verify


class ArchiveFailed(CheckFailed):
    """Names the file within the archive. `seq` is 0 where no one record is at fault."""

    def __init__(self, path: str, reason: str, seq: int = 0) -> None:
        super().__init__(seq, reason)
        self.path = path

    def __str__(self) -> str:
        return f"{self.path} {super().__str__()}" if self.seq else f"{self.path} fails: {self.reason}"


class VerifiedArchive(NamedTuple):
    state: Tournament
    head: Head
    games: int
    overrides: dict[str, int]

    def describe(self) -> str:
        sizes = {"player": len(self.state.entrants()), "round": len(self.state.rounds), "game": self.games}
        facts = [
            "sound: " + ", ".join(f"{count} {noun}{'s' * (count != 1)}" for noun, count in sizes.items()),
            "the standings are final" if self.state.phase == "closed" else "the tournament is unfinished",
        ]
        if self.overrides:
            listed = ", ".join(f"{what}: {count}" for what, count in self.overrides.items())
            facts.append(f"taken on trust ({listed})")
        return "; ".join([*facts, f"record {self.head.seq} has the hash {self.head.hash}"])


def verify_archive(content: bytes) -> VerifiedArchive:
    archive = ArchiveReader(content)
    with _within(STREAM):
        records = archive.stream()
        checked = check_stream(records)
    if strangers := archive.game_paths() - set(map(game_path, checked.reports)):
        raise ArchiveFailed(min(strangers)[:200], "the tournament has no such finished game")
    for game in checked.reports:
        path = _present(archive, game_path(game))
        with _within(path):
            check_game(checked, checked.state.games[game], read_records(archive.read(path)))
    _check_standings(archive, checked.state)
    return VerifiedArchive(
        checked.state, head_of(records[-1]), len(checked.reports), overrides(checked.state, records)
    )


@contextmanager
def _within(path: str) -> Iterator[None]:
    try:
        yield
    except CheckFailed as failure:
        raise ArchiveFailed(path, failure.reason, failure.seq) from None
    except Unreadable as error:
        raise Unreadable(f"{path}: {error}") from None


def _present(archive: ArchiveReader, path: str) -> str:
    if path not in archive:
        raise ArchiveFailed(path, "it is missing")
    return path


def check_game(checked: CheckedStream, game: Game, records: list[Record]) -> None:
    created = verify(records).created
    if (created.game, created.tournament) != (game.id, link_for(checked.state, game)):
        raise CheckFailed(1, f"this is not the game of round {game.round}, table {game.table}")
    if created.ruleset != checked.state.ruleset:
        raise CheckFailed(
            1, f"it was played under {created.ruleset}, and the tournament under {checked.state.ruleset}"
        )
    if created.scenario != scenario_of(checked.state, game):
        raise CheckFailed(1, "its players or options are not those that the tournament set")
    reports = checked.reports[game.id]
    for report in reports:
        if report.seq < 1 or report_of(records[: report.seq], checked.state.version) != report:
            raise CheckFailed(report.seq, "the tournament recorded another hash or result for this game")
    if len(records) > reports[-1].seq:
        raise CheckFailed(reports[-1].seq + 1, "the tournament knows nothing of this record")


def read_json(archive: ArchiveReader, path: str) -> object:
    with _within(_present(archive, path)):
        try:
            return json.loads(as_text(archive.read(path)))
        except (ValueError, RecursionError):
            raise Unreadable("the file is not JSON") from None


def _check_standings(archive: ArchiveReader, state: Tournament) -> None:
    if read_json(archive, STANDINGS) != published_standings(state):
        raise ArchiveFailed(STANDINGS, "the results give other standings")
