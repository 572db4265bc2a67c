"""Each closed event's final standings, with every player's rounds. Seasons and ratings are made of these."""

from collections.abc import Sequence
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from domain.tournament import events as ev
from domain.tournament.state import Tournament
from domain.value import Value
from projections.read_models.model import Index, News, ReadModel, Table
from projections.tournament.scores import Score
from projections.tournament.standings import standings


class FinalPlayer(Value, frozen=True):
    player: int
    nickname: str
    place: int | None
    points: float
    rounds: tuple[Score, ...]


class FinalResults(Value, frozen=True):
    """`time` is when round 1 began. `digest` changes with anything else, so a reader can keep its copy."""

    tournament: str
    digest: int
    title: str
    time: int
    # Rulings that came after the close, and wait for the organiser.
    held_rulings: int
    # Those who had a seat or got points, the best first.
    players: tuple[FinalPlayer, ...]


FINAL_RESULTS = Table(
    "final_results",
    FinalResults,
    key=("tournament",),
    columns=("digest",),
    indexes=(Index("final_results_digests", ("tournament", "digest")),),
)


def fold(rows: Sequence[FinalResults], news: News) -> list[FinalResults]:
    state: Tournament = news.state
    if state.phase != "closed" or not state.rounds:
        return []
    players = tuple(
        FinalPlayer(row.player, row.nickname, row.place, row.points, row.rounds)
        for row in standings(state)
        if row.points or any(score.table for score in row.rounds)
    )
    results = FinalResults(
        state.id, 0, state.settings.title, state.rounds[0].started, len(state.held_rulings), players
    )
    # Five bytes, so that a database can add them all up.
    return [replace(results, digest=int.from_bytes(sha256(msgspec.json.encode(results)).digest()[:5]))]


_EVENTS = (ev.TournamentClosed, ev.TournamentReopened, ev.StandingsRevised, ev.RulingHeld, ev.RulingReleased)

MODEL = ReadModel("final_results", 1, "tournament", _EVENTS, (FINAL_RESULTS,), fold)
