"""The index that the arbiter's queue reads. It repeats the log, and can always be made again from it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from domain.annotations import Annotation, Flagged, Ruled
from domain.events import GameCreated
from domain.rulings import answers_to_flags
from domain.value import Value
from replays.game_records import event_of
from replays.record import Record
from server.store.base import GAME_STREAMS, Store, Write
from server.store.vault import VaultKind

Verdict = Literal["stands", "changed", "void"]

FLAGS_OF_A_GAME_IN_FRONT = 3
SETTLED_KEPT = 10


class Note(NamedTuple):
    seq: int
    time: int
    annotation: Annotation


class Dispute(Value, frozen=True):
    """A line of the queue. It is written in the same commit as the flag or the ruling that it repeats."""

    game: str
    seq: int
    time: int
    flag: Flagged
    verdict: Verdict | None = None
    in_tournament: bool = False

    @property
    def key(self) -> str:
        return f"{self.game}/{self.seq}"


# Every poll of the queue reads all of this shelf, so settled disputes move on to the next.
DISPUTES = VaultKind("dispute", Dispute)
OLD_DISPUTES = VaultKind("old_dispute", Dispute)


def notes_in(records: Sequence[Record]) -> list[Note]:
    events = ((record, event_of(record)) for record in records if record.type == "annotation")
    return [Note(record.seq, record.time, event) for record, event in events if isinstance(event, Annotation)]


def disputes_in(created: GameCreated, notes: Sequence[Note]) -> list[Dispute]:
    answers = answers_to_flags((seq, note) for seq, _time, note in notes)
    verdicts: dict[int | None, Verdict] = {
        seq: note.verdict for seq, _time, note in notes if isinstance(note, Ruled)
    }
    return [
        Dispute(str(created.game), seq, time, note, verdicts.get(answers[seq]), bool(created.tournament))
        for seq, time, note in notes
        if isinstance(note, Flagged)
    ]


def waiting(disputes: Iterable[Dispute]) -> list[Dispute]:
    """Tournaments first, then the oldest. A game's many flags go behind, so that they bury nobody else's."""
    counts: Counter[str] = Counter()
    ranked = []
    for dispute in sorted((each for each in disputes if not each.verdict), key=lambda each: each.time):
        counts[dispute.game] += 1
        ranked.append(((not dispute.in_tournament, counts[dispute.game] > FLAGS_OF_A_GAME_IN_FRONT), dispute))
    return [dispute for _rank, dispute in sorted(ranked, key=lambda pair: pair[0])]


def settled(disputes: Iterable[Dispute]) -> list[Dispute]:
    """The newest first."""
    return sorted((each for each in disputes if each.verdict), key=lambda each: -each.time)


async def put_away_settled(store: Store) -> None:
    if old := settled((await DISPUTES.list(store)).values())[SETTLED_KEPT:]:
        entries = [OLD_DISPUTES.entry(each.key, each) for each in old]
        await store.write(Write(entries=entries, erasures=[(DISPUTES.kind, each.key) for each in old]))


async def rebuild_queue(store: Store) -> int:
    """Returns the number of flags."""
    disputes: dict[str, Dispute] = {}
    async for stream in store.streams(GAME_STREAMS):
        records = await store.read(stream)
        created = event_of(records[0])
        assert isinstance(created, GameCreated)
        disputes |= {each.key: each for each in disputes_in(created, notes_in(records))}
    stale = (await store.vault_list(DISPUTES.kind, "")).keys() - disputes.keys()
    entries = [DISPUTES.entry(key, dispute) for key, dispute in disputes.items()]
    erasures = [(DISPUTES.kind, key) for key in stale]
    erasures += [(OLD_DISPUTES.kind, key) for key in await store.vault_list(OLD_DISPUTES.kind, "")]
    await store.write(Write(entries=entries, erasures=erasures))
    await put_away_settled(store)
    return len(disputes)
