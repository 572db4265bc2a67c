"""The appeals that wait for an answer, in every tournament."""

from collections.abc import Sequence

from domain.tournament.events import AppealLodged, TournamentCommand
from domain.tournament.state import Appeal, Tournament
from domain.value import Value
from projections.read_models.model import News, ReadModel, Table


class WaitingAppeal(Value, frozen=True):
    """`note` is the log's reference to its text. `game` is the table's last, unless it went on cardboard."""

    tournament: str
    number: int
    time: int
    nickname: str
    round: int
    table: int | None
    game: str | None
    seat: int | None
    note: str
    # Version 1 of the regulations takes no answer after the close.
    answerable: bool


APPEALS = Table("appeals", WaitingAppeal, key=("tournament", "number"), columns=("time", "answerable"))


def fold(rows: Sequence[WaitingAppeal], news: News) -> list[WaitingAppeal]:
    state: Tournament = news.state
    times = {row.number: row.time for row in rows}
    times |= {event.appeal: time for _seq, time, event in news.entries if isinstance(event, AppealLodged)}
    return [_row(state, each, times[each.number]) for each in state.appeals if each.answer is None]


def _row(state: Tournament, appeal: Appeal, time: int) -> WaitingAppeal:
    # The round may have been taken back since.
    seated = (table for round, table in state.tables_of(appeal.player) if round.number == appeal.round)
    table = next(seated, None)
    game = state.games[table.games[-1]] if table and table.games and not table.cardboard else None
    return WaitingAppeal(
        tournament=state.id,
        number=appeal.number,
        time=time,
        nickname=state.player(appeal.player).nickname,
        round=appeal.round,
        table=table.number if table else None,
        game=game.id if game else None,
        seat=game.players.index(appeal.player) + 1 if game and appeal.player in game.players else None,
        note=appeal.note,
        answerable=state.phase != "closed" or state.regulations.keeps_one_result,
    )


MODEL = ReadModel("appeals", 2, "tournament", (TournamentCommand, AppealLodged), (APPEALS,), fold)
