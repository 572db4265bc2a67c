"""A game's flags and rulings, as one reader may see them."""

from collections.abc import Sequence

from domain.annotations import Annotation, Complaint, Flagged, Official, ResultEntered, Ruled, Verdict
from domain.rulings import answers_to_flags
from domain.value import Value
from replays.game_records import notes_in
from replays.record import Record
from server.games.live_game import LiveGame
from server.identity.people import TYPED_NAMES, Person, is_official
from server.store.base import Store
from server.store.sealed_texts import GAME_TEXTS


class RulingView(Value, frozen=True):
    """`arbiter_name` is for arbiters and this game's players.

    `reason` is null once erased, or with `reason_changed` if it no longer matches its hash in the log.
    """

    seq: int
    time: int
    verdict: Verdict
    places: tuple[int, ...] | None
    flag: int | None
    arbiter: str
    arbiter_id: str
    arbiter_name: str | None
    reason: str | None
    reason_changed: bool
    # A later ruling or a typed result has taken its place. A dismissal takes no ruling's place.
    replaced: bool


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


class FlagsAndRulings(Value, frozen=True):
    flags: list[FlagView]
    rulings: list[RulingView]


async def flags_and_rulings_of(
    store: Store, game: LiveGame, records: Sequence[Record], reader: Person | None
) -> FlagsAndRulings:
    notes, seat = notes_in(records), game.seat_of(reader) if reader else None
    texts = await GAME_TEXTS.all_of(store, game.id)
    arbiters = [note.by.id for _seq, _time, note in notes if isinstance(note, Ruled)]
    names = await TYPED_NAMES.get_many(store, arbiters) if seat or is_official(reader, game.event) else {}
    last_word = max((seq for seq, _time, note in notes if _has_a_say(note)), default=0)
    rulings = [
        RulingView(
            seq=seq,
            time=time,
            verdict=note.verdict,
            places=note.places,
            flag=note.flag,
            arbiter=note.by.nickname,
            arbiter_id=note.by.id,
            arbiter_name=names.get(note.by.id),
            reason=texts.read(note.reason),
            reason_changed=texts.was_changed(note.reason),
            replaced=_has_a_say(note) and seq < last_word,
        )
        for seq, time, note in notes
        if isinstance(note, Ruled)
    ]
    answers = answers_to_flags((seq, note) for seq, _time, note in notes)
    by_seq: dict[int | None, RulingView] = {ruling.seq: ruling for ruling in rulings}
    flags = [
        FlagView(
            seq=seq,
            time=time,
            seat=note.seat,
            at=note.at,
            complaint=note.complaint,
            by=note.by,
            note=texts.read(note.note) if seat == note.seat or is_official(reader, game.event) else None,
            ruling=by_seq.get(answers[seq]),
        )
        for seq, time, note in notes
        if isinstance(note, Flagged)
    ]
    return FlagsAndRulings(flags, rulings)


def _has_a_say(note: Annotation) -> bool:
    typed = isinstance(note, ResultEntered) and not note.standing
    return typed or (isinstance(note, Ruled) and note.verdict != "dismissed")
