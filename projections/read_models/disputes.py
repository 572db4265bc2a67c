"""The arbiters' queue: every flag, with the verdict that answers it."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.annotations import Flagged, Ruled, Verdict
from domain.events import TournamentTable
from domain.rulings import answers
from domain.value import Value
from projections.read_models.model import Index, News, ReadModel, Table


class Dispute(Value, frozen=True):
    """A line of the queue. It is written in the same commit as the flag or the ruling that it repeats."""

    game: str
    seq: int
    time: int
    flag: Flagged
    verdict: Verdict | None = None
    in_tournament: bool = False
    table: TournamentTable | None = None


DISPUTES = Table(
    "disputes",
    Dispute,
    key=("game", "seq"),
    columns=("time", "verdict"),
    indexes=(
        Index("disputes_waiting", ("time",), where="verdict IS NULL"),
        Index("disputes_settled", ("time",), where="verdict IS NOT NULL"),
    ),
)


def fold(rows: Sequence[Dispute], news: News) -> list[Dispute]:
    disputes, game, table = list(rows), news.created.game, news.created.tournament or None
    for seq, time, note in news.entries:
        if isinstance(note, Flagged):
            disputes.append(Dispute(game, seq, time, note, None, bool(table), table))
        else:
            disputes = [_after(note, dispute) for dispute in disputes]
    return disputes


def _after(ruling: Ruled, dispute: Dispute) -> Dispute:
    answered = answers(ruling, dispute.seq, waiting=dispute.verdict is None)
    return replace(dispute, verdict=ruling.verdict) if answered else dispute


MODEL = ReadModel("disputes", 1, "game", (Flagged, Ruled), (DISPUTES,), fold, in_commit=True)
