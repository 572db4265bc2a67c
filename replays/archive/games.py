"""One game out of a tournament's archive, for the tools that take a single game."""

import re
from typing import NamedTuple

from domain.events import GameCreated
from domain.limits import MAX_FIRST_RECORD_BYTES
from replays.archive.files import CHAMPIONSHIP, GAMES, STREAM, ArchiveReader, is_archive
from replays.errors import CheckFailed, Unreadable
from replays.files import read_records
from replays.game_records import event_of


class ArchivedGame(NamedTuple):
    round: int
    table: int
    id: str
    players: tuple[str, ...]


def is_tournament_archive(content: bytes) -> bool:
    """A Word file is a ZIP too. ZIP keeps its files' names unpacked, so even a damaged archive is known."""
    return is_archive(content) and (STREAM.encode() in content or CHAMPIONSHIP.encode() in content)


def games_in(archive: ArchiveReader) -> list[ArchivedGame]:
    """By round and table. Each is known by its first record, so nothing is checked yet."""
    return sorted(_game_at(archive, path) for path in archive.game_paths())


def games_named(games: list[ArchivedGame], name: str) -> list[ArchivedGame]:
    """`name` is an id, or ROUND.TABLE. A table that played again has several games."""
    return [game for game in games if name in (game.id, f"{game.round}.{game.table}")]


def _game_at(archive: ArchiveReader, path: str) -> ArchivedGame:
    try:
        first_line = re.split(b"[\r\n]", archive.opening(path, MAX_FIRST_RECORD_BYTES))[0]
        created = event_of(read_records(first_line)[0])
    except (Unreadable, CheckFailed) as error:
        raise Unreadable(f"{path}: {error}") from None
    if not (isinstance(created, GameCreated) and created.tournament):
        raise Unreadable(f"{path}: this is no tournament's game")
    players = tuple(player.name for player in created.scenario.players)
    game = path.removeprefix(GAMES).removesuffix(".jsonl")
    return ArchivedGame(created.tournament.round, created.tournament.table, game, players)
