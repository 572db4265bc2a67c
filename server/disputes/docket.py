"""Puts flags and rulings on a game's record, and keeps the index that the queue reads."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.annotations import Annotation, Complaint, Flagged, Official, Ruled, SecretsOpened
from domain.decide import Decision
from domain.evolve import evolve
from domain.refusal import Refusal
from domain.state import State
from domain.value import Value
from replays.game_records import event_of
from replays.record import Record
from server.background import now_ms
from server.disputes.typed import seal_text
from server.live.game import LiveGame
from server.live.games import Games
from server.live.referee import stored_key
from server.people import new_id
from server.store.base import VaultEntry
from server.store.vault import Shelf

MAX_TEXT_LENGTH = 1000
MAX_FLAGS_OF_A_SEAT = 10
MAX_CALLS_OF_ARBITERS = 100

Text = Annotated[str, Meta(max_length=MAX_TEXT_LENGTH)]
Verdict = Literal["stands", "changed", "void"]


class NewFlag(Value, frozen=True):
    """`at` is the disputed record, by default the last. An arbiter names the `seat` that they speak for."""

    complaint: Complaint = "other"
    at: Annotated[int, Meta(ge=1)] | None = None
    note: Text = ""
    seat: int | None = None


class NewRuling(Value, frozen=True):
    """`flag` is the `seq` of the flag that it answers. `places` go with the verdict `changed`."""

    verdict: Verdict
    reason: Text
    flag: int | None = None
    places: tuple[int, ...] | None = None


class Dispute(Value, frozen=True):
    """A line of the queue. It is written in the same commit as the flag or the ruling that it repeats."""

    game: str
    seq: int
    time: int
    flag: Flagged
    verdict: Verdict | None = None

    @property
    def key(self) -> str:
        return f"{self.game}/{self.seq}"


DISPUTES = Shelf("dispute", Dispute)


def annotations_in(records: Sequence[Record]) -> list[tuple[Record, Annotation]]:
    events = ((record, event_of(record)) for record in records if record.type == "annotation")
    return [(record, event) for record, event in events if isinstance(event, Annotation)]


async def raise_flag(
    games: Games, game: LiveGame, seat: int, new: NewFlag, by: Official | None, key: str | None
) -> int:
    if (new.at or 0) > game.head.seq:
        raise Refusal("not_found", f"the last record is seq {game.head.seq}")
    note, entry = seal_text(game.id, new.note.strip()) if new.note.strip() else (None, None)
    flag = Flagged(seat, new.at or game.head.seq, note, by, new.complaint)

    def entries() -> list[VaultEntry]:
        dispute = Dispute(game.id, game.head.seq + 1, now_ms(), flag)
        return [DISPUTES.entry(dispute.key, dispute), *([entry] if entry else [])]

    return await _annotate(games, game, flag, None if by else seat, key, entries)


async def rule(games: Games, game: LiveGame, new: NewRuling, by: Official, key: str | None) -> int:
    if not new.reason.strip():
        raise Refusal("no_reason", "a ruling needs its reason")
    dispute = None if new.flag is None else await DISPUTES.get(games.store, f"{game.id}/{new.flag}")
    if new.flag is not None and dispute is None:
        raise Refusal("not_found", f"record {new.flag} is not a flag")
    reason, entry = seal_text(game.id, new.reason.strip())

    def entries() -> list[VaultEntry]:
        _check_verdict(game.state, new)
        settled = [DISPUTES.entry(dispute.key, replace(dispute, verdict=new.verdict))] if dispute else []
        return [entry, *settled]

    return await _annotate(
        games, game, Ruled(by, new.verdict, reason, new.flag, new.places), None, key, entries
    )


async def open_secrets(games: Games, game: LiveGame, by: Official) -> int:
    """The `seq` of the note, which is as far as this look goes."""
    if game.created.tournament and game.created.tournament.sealed:
        raise Refusal("forbidden", "in this event, nobody sees a running game's secrets", "H1")

    def entries() -> list[VaultEntry]:
        if game.state.over:
            raise Refusal("game_over", "the game is over, so it has no secrets", "H2")
        return []

    return await _annotate(games, game, SecretsOpened(by), None, None, entries)


def _check_verdict(state: State, new: NewRuling) -> None:
    if state.void and state.places is None and new.verdict != "void":
        raise Refusal("no_result", "the game was made void while it ran, so it has no result to restore")
    if (new.verdict == "changed") != (new.places is not None):
        raise Refusal("malformed", "`places` go with the verdict `changed`, and with no other")
    if new.places is None:
        return
    if state.places is None:
        raise Refusal("not_ended", "a running game has no result to change; stop it first", "G5")
    by_rank = tuple(1 + sum(other < place for other in new.places) for place in new.places)
    if len(new.places) != len(state.players) or by_rank != new.places:
        raise Refusal("illegal", "give each seat its place; level players share one, as in 1, 1, 3", "G2")


async def _annotate(
    games: Games,
    game: LiveGame,
    note: Flagged | Ruled | SecretsOpened,
    seat: int | None,
    key: str | None,
    entries: Callable[[], list[VaultEntry]],
) -> int:
    """`entries` sees the game as it stands, and may refuse. Every note has a key, so the keys count them."""
    prefix = f"{type(note).__name__}/"
    key = prefix + stored_key(seat, new_id() if key is None else key)
    written: list[VaultEntry] = []

    def decide() -> Decision | None:
        if key in game.keys:
            return None
        limit = MAX_FLAGS_OF_A_SEAT if seat else MAX_CALLS_OF_ARBITERS
        if sum(used.startswith(f"{prefix}{seat or 'arbiter'}:") for used in game.keys) >= limit:
            raise Refusal("too_many_notes", f"one game takes at most {limit} of these")
        written[:] = entries()
        return Decision([note], evolve(game.state, note))

    if not await games.append(game, decide, key, written):
        first = event_of((await games.records(game, game.keys[key] - 1))[0])
        if _gist(first) != _gist(note):
            raise Refusal("key_reused", "that key was used for something else")
    return game.keys[key]


def _gist(note: object) -> tuple[object, ...]:
    return tuple(getattr(note, field, None) for field in ("seat", "complaint", "verdict", "flag", "places"))
