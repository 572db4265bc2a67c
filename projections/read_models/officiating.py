"""What officials did in tournaments' games."""

from collections.abc import Sequence

from domain.annotations import (
    ClockStarted,
    Flagged,
    Official,
    Paused,
    Resumed,
    Ruled,
    SecretsOpened,
    StoppedBy,
    TimeAdded,
)
from domain.value import Value
from projections.read_models.model import Index, News, ReadModel, Table


class OfficialsNote(Value, frozen=True):
    """`kind` is the annotation's."""

    game: str
    seq: int
    time: int
    tournament: str
    by: Official
    kind: str


OFFICIATING = Table(
    "officiating",
    OfficialsNote,
    key=("game", "seq"),
    columns=("tournament",),
    indexes=(Index("officiating_by_tournament", ("tournament",)),),
)


def fold(rows: Sequence[OfficialsNote], news: News) -> list[OfficialsNote]:
    game, table = news.created.game, news.created.tournament
    return [
        *rows,
        *(
            OfficialsNote(game, seq, time, table.id, note.by, note.__struct_config__.tag)
            for seq, time, note in news.entries
            if table and note.by
        ),
    ]


_NOTES = (ClockStarted, Flagged, Paused, Resumed, Ruled, SecretsOpened, StoppedBy, TimeAdded)
MODEL = ReadModel("officiating", 1, "game", _NOTES, (OFFICIATING,), fold)
