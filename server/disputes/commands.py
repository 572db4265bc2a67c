"""Puts flags, rulings and looks at the secrets on a game's record, each with its typed text."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from domain.annotations import Complaint, Flagged, Official, Ruled, SecretsOpened, VaultRef, Verdict
from domain.decide import Decision, noted
from domain.limits import MAX_TEXT_LENGTH
from domain.refusal import Refusal
from domain.rulings import DisputeNote, author_of, check_flag, check_look, check_ruling
from domain.value import Value
from replays.game_records import event_of
from replays.record import Record
from server.games.follow_ups import follow_up
from server.games.live_game import LiveGame
from server.games.service import Games
from server.identity.people import new_id
from server.store.base import VaultEntry
from server.store.idempotency import Once, note_key
from server.store.sealed_texts import GAME_TEXTS

Text = Annotated[str, Meta(max_length=MAX_TEXT_LENGTH)]


class NewFlag(Value, frozen=True):
    """`at` is the disputed record, by default the last. An arbiter names the `seat` that they speak for."""

    complaint: Complaint = "other"
    at: Annotated[int, Meta(ge=1)] | None = None
    note: Text = ""
    seat: int | None = None


class NewRuling(Value, frozen=True):
    """`flag` is the `seq` of the flag that it answers. `places` go with the verdict `changed`.

    `replaces` is the `seq` of the last ruling that the arbiter saw, or 0 for none. If it is given,
    and another has come since, this one is refused.
    """

    verdict: Verdict
    reason: Text
    flag: int | None = None
    places: tuple[int, ...] | None = None
    replaces: int | None = None


async def raise_flag(
    games: Games, game: LiveGame, seat: int, new: NewFlag, by: Official | None, key: str | None
) -> int:
    text = new.note.strip()
    note, entry = GAME_TEXTS.seal(game.id, text) if text else (None, None)
    flag = Flagged(seat, new.at or game.head.seq, note, by, new.complaint)

    async def is_same(records: Sequence[Record]) -> bool:
        first = event_of(records[0])
        assert isinstance(first, Flagged)
        alike = replace(flag, at=new.at or first.at, note=first.note) == first
        return alike and await _may_be(games, game, first.note, text)

    return await _annotate(
        games, game, flag, lambda: check_flag(game.state, game.notes, flag), _once(flag, key, is_same), entry
    )


async def rule(games: Games, game: LiveGame, new: NewRuling, by: Official, key: str | None) -> int:
    text = new.reason.strip()
    if not text:
        raise Refusal("no_reason", "a ruling needs its reason")
    reason, entry = GAME_TEXTS.seal(game.id, text)
    ruling = Ruled(by, new.verdict, reason, new.flag, new.places)

    async def is_same(records: Sequence[Record]) -> bool:
        first = event_of(records[0])
        assert isinstance(first, Ruled)
        return replace(ruling, reason=first.reason) == first and await _may_be(
            games, game, first.reason, text
        )

    def check() -> None:
        check_ruling(game.state, game.notes, ruling, new.replaces)

    return await _annotate(games, game, ruling, check, _once(ruling, key, is_same), entry)


async def open_secrets(games: Games, game: LiveGame, by: Official) -> int:
    """The `seq` of the note, which is as far as this look goes."""
    look = SecretsOpened(by)

    def check() -> None:
        check_look(game.created, game.state, game.notes, look)

    return await _annotate(games, game, look, check, _once(look, None, _never_same))


def _once(note: DisputeNote, key: str | None, is_same: Callable[[Sequence[Record]], Awaitable[bool]]) -> Once:
    """Every note is stored under a key, so one is made up if its sender gave none."""
    return Once(note_key(type(note), author_of(note), new_id() if key is None else key), is_same)


async def _never_same(records: Sequence[Record]) -> bool:
    return False


async def _may_be(games: Games, game: LiveGame, reference: VaultRef | None, text: str) -> bool:
    return (await GAME_TEXTS.all_of(games.store, game.id)).may_be(reference, text)


async def _annotate(
    games: Games,
    game: LiveGame,
    note: DisputeNote,
    check: Callable[[], None],
    once: Once,
    entry: VaultEntry | None = None,
) -> int:
    def decide() -> Decision:
        check()
        return noted(game.state, note)

    entries = [entry] if entry else []
    if isinstance(note, Ruled) and game.created.tournament:
        entries.append(follow_up(game.created.tournament.id, game.id))
    return (await games.append(game, decide, once, entries))[0].seq
