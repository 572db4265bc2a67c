"""Finished games as a SQLite file that is safe to share.

Every column is named here, and none holds what a person typed: no name, nickname, title or note.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import closing
from datetime import UTC, datetime
from typing import Any

from sqlite_utils import Database

from projections.read_models.game_facts import GameFacts

_MOMENT: dict[str, type] = {"game": int, "seq": int, "round": int, "line": int, "seat": int}
# Each table's columns, and how many of the first make its key.
TABLES: dict[str, tuple[dict[str, type], int]] = {
    "games": (
        {
            "game": int,
            "id": str,
            "date": str,
            "seconds": int,
            "tournament": str,
            "tournament_round": int,
            "ruleset": str,
            "own_box": bool,
            "players": int,
            "rounds": int,
            "status": str,
            "ending": str,
            "decided_by": str,
            "played": bool,
            "winner": int,
            "level": bool,
            "tie_broken": bool,
        },
        1,
    ),
    "seats": (
        {
            "game": int,
            "seat": int,
            "player": int,
            "bot": str,
            "golem": str,
            "place": int,
            "board_place": int,
            "absent": bool,
            "damage": int,
            "knights_beaten": int,
            "fell_in_round": int,
        },
        2,
    ),
    "rounds": (
        {
            "game": int,
            "round": int,
            "seq": int,
            "bonus": str,
            "lines": int,
            "moves": int,
            "blocked": int,
            "strikes": int,
            "damage": int,
        },
        2,
    ),
    "cards": (_MOMENT | {"card": str}, 2),
    "stuns": (_MOMENT, 5),
}
VIEWS = {
    "golem_wins": """
        SELECT golem, count(*) AS games, sum(place = 1) AS wins, round(avg(place = 1), 4) AS share
        FROM seats JOIN games USING (game)
        WHERE played AND NOT level AND golem IS NOT NULL AND game IN (
            SELECT game FROM seats GROUP BY game HAVING count(DISTINCT golem) > 1
        )
        GROUP BY golem
    """,
    "seat_wins": """
        SELECT seat, count(*) AS games, sum(place = 1) AS wins, round(avg(place = 1), 4) AS share
        FROM seats JOIN games USING (game)
        WHERE played AND NOT level AND players = 2
        GROUP BY seat
    """,
    "endings": "SELECT ending, count(*) AS games FROM games WHERE played GROUP BY ending",
    "cards_drawn": """
        SELECT card, count(*) AS times FROM cards JOIN games USING (game) WHERE played GROUP BY card
    """,
    "round_totals": """
        SELECT round, count(*) AS games, sum(round = games.rounds) AS ended, sum(damage) AS damage,
            sum((SELECT count(*) FROM stuns WHERE game = rounds.game AND round = rounds.round)) AS stuns,
            sum((SELECT count(*) FROM cards WHERE game = rounds.game AND round = rounds.round)) AS cards
        FROM rounds JOIN games USING (game)
        WHERE played
        GROUP BY round
    """,
}


def statistics_file(games: Iterable[GameFacts]) -> bytes:
    """Running games are left out. The rest are numbered from the oldest."""
    finished = sorted((each for each in games if each.status != "playing"), key=_age)
    rows: dict[str, list[dict[str, Any]]] = defaultdict(list)
    players: dict[Hashable, int] = {}
    for number, game in enumerate(finished, start=1):
        for table, row in _rows_of(game, players):
            rows[table].append({"game": number, **row})
    with closing(Database(memory=True, execute_plugins=False)) as db:
        for name, (columns, in_key) in TABLES.items():
            links = [] if name == "games" else [("game", "games", "game")]
            key = list(columns)[:in_key]
            db.table(name).create(columns, pk=key[0] if in_key == 1 else tuple(key), foreign_keys=links)
            db.table(name).insert_all(rows[name])
        for name, query in VIEWS.items():
            db.create_view(name, query)
        return bytes(db.conn.serialize())


def _age(game: GameFacts) -> tuple[int, str]:
    return game.created_at, game.game


def _rows_of(game: GameFacts, players: dict[Hashable, int]) -> Iterator[tuple[str, dict[str, Any]]]:
    """`players` gives each a number, which is the same through one tournament."""
    yield "games", _game_row(game)
    for seat in game.seats:
        who = (game.tournament.id, seat.nickname) if game.tournament else (game.game, seat.seat)
        yield "seats", _fields(seat, "seats") | {"player": players.setdefault(who, len(players) + 1)}
    for each in game.rounds:
        yield "rounds", _fields(each, "rounds") | {"lines": len(each.lines)}
    yield from (("cards", _fields(each, "cards")) for each in game.cards)
    yield from (("stuns", _fields(each, "stuns")) for each in game.stuns)


def _fields(facts: object, table: str) -> dict[str, Any]:
    return {name: getattr(facts, name) for name in TABLES[table][0] if hasattr(facts, name)}


def _game_row(game: GameFacts) -> dict[str, Any]:
    winners = [seat.seat for seat in game.seats if seat.place == 1]
    return {
        # Whoever knows a private game's id can watch it.
        "id": None if game.private else game.game,
        "date": datetime.fromtimestamp(game.created_at / 1000, UTC).date().isoformat(),
        "seconds": None if game.ended_at is None else (game.ended_at - game.created_at) // 1000,
        "tournament": game.tournament.id if game.tournament else None,
        "tournament_round": game.tournament.round if game.tournament else None,
        "ruleset": game.ruleset,
        "own_box": game.own_box,
        "players": len(game.seats),
        "rounds": game.rounds[-1].round if game.rounds else 0,
        "status": game.status,
        "ending": game.ending,
        "decided_by": game.decided_by,
        "played": game.played,
        "winner": winners[0] if len(winners) == 1 else None,
        "level": game.level,
        "tie_broken": game.tie_broken,
    }
