"""A game's flags and rulings, as one reader may see them."""

from collections.abc import Sequence

from domain.annotations import Complaint, Flagged, Official, Ruled
from domain.value import Value
from replays.record import Record
from server.disputes.docket import Verdict, annotations_in
from server.disputes.typed import Texts
from server.live.game import LiveGame
from server.people import TYPED_NAMES, Person
from server.store.base import Store


class RulingView(Value, frozen=True):
    """`arbiter_name` is for arbiters and this game's players. `reason` is null once erased."""

    seq: int
    time: int
    verdict: Verdict
    places: tuple[int, ...] | None
    flag: int | None
    arbiter: str
    arbiter_id: str
    arbiter_name: str | None
    reason: str | None


class FlagView(Value, frozen=True):
    """`note` is for arbiters and the flag's own seat. `ruling` is the latest that answers it."""

    seq: int
    time: int
    seat: int
    at: int
    complaint: Complaint
    by: Official | None
    note: str | None
    ruling: RulingView | None


class Casebook(Value, frozen=True):
    flags: list[FlagView]
    rulings: list[RulingView]


def is_official(person: Person | None) -> bool:
    return person is not None and person.role != "player"


async def casebook_of(
    store: Store, game: LiveGame, records: Sequence[Record], reader: Person | None
) -> Casebook:
    notes, seat = annotations_in(records), game.seat_of(reader) if reader else None
    texts = await Texts.of(store, game.id)
    arbiters = [note.by.id for _, note in notes if isinstance(note, Ruled)]
    names = await TYPED_NAMES.get_many(store, arbiters) if seat or is_official(reader) else {}
    rulings = [
        RulingView(
            seq=record.seq,
            time=record.time,
            verdict=note.verdict,
            places=note.places,
            flag=note.flag,
            arbiter=note.by.nickname,
            arbiter_id=note.by.id,
            arbiter_name=names.get(note.by.id),
            reason=texts.read(note.reason),
        )
        for record, note in notes
        if isinstance(note, Ruled)
    ]
    answers = {ruling.flag: ruling for ruling in rulings}
    flags = [
        FlagView(
            seq=record.seq,
            time=record.time,
            seat=note.seat,
            at=note.at,
            complaint=note.complaint,
            by=note.by,
            note=texts.read(note.note) if seat == note.seat or is_official(reader) else None,
            ruling=answers.get(record.seq),
        )
        for record, note in notes
        if isinstance(note, Flagged)
    ]
    return Casebook(flags, rulings)
