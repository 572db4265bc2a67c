"""Puts flags and rulings on a game's record, each with its typed text and its lines of the queue."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from domain.annotations import Annotation, Complaint, Flagged, Official, Ruled, SecretsOpened
from domain.decide import Decision, noted
from domain.evolve import Event
from domain.limits import MAX_CALLS_OF_ARBITERS, MAX_FLAGS_OF_A_SEAT, MAX_TEXT_LENGTH
from domain.refusal import Refusal
from domain.rulings import is_ranking
from domain.state import State
from domain.value import Value
from replays.game_records import event_of
from server.disputes.queue import DISPUTES, Note, Verdict, disputes_in, notes_in, put_away_settled
from server.disputes.typed_texts import Texts, seal_text
from server.games.commands import stored_key
from server.games.live_game import LiveGame
from server.games.service import Games
from server.identity.people import new_id
from server.runtime.background import now_ms
from server.store.base import Unavailable, VaultEntry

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
    if (new.at or 0) > game.head.seq:
        raise Refusal("not_found", f"the last record is seq {game.head.seq}")
    text = new.note.strip()
    note, entry = seal_text(game.id, text) if text else (None, None)
    flag = Flagged(seat, new.at or game.head.seq, note, by, new.complaint)

    def entries() -> list[VaultEntry]:
        return [*_queue_entries(game, [], flag), *([entry] if entry else [])]

    seq, first = await _annotate(games, game, flag, None if by else seat, key, entries)
    if isinstance(first, Flagged):
        same = replace(flag, at=new.at or first.at, note=first.note) == first
        _require_repeat(same and (await Texts.of(games.store, game.id)).may_be(first.note, text))
    return seq


async def rule(games: Games, game: LiveGame, new: NewRuling, by: Official, key: str | None) -> int:
    text = new.reason.strip()
    if not text:
        raise Refusal("no_reason", "a ruling needs its reason")
    records = await games.records(game)
    notes = notes_in(records)
    if new.flag not in (None, *(seq for seq, _time, note in notes if isinstance(note, Flagged))):
        raise Refusal("not_found", f"record {new.flag} is not a flag")
    reason, entry = seal_text(game.id, text)
    ruling = Ruled(by, new.verdict, reason, new.flag, new.places)

    def entries() -> list[VaultEntry]:
        if _latest(game, Flagged) > len(records) or _latest(game, Ruled) > len(records):
            raise Refusal("stale_ruling", "a flag or a ruling came at the same moment; send this again")
        if new.replaces not in (None, _latest(game, Ruled)):
            raise Refusal("stale_ruling", f"the last ruling is now record {_latest(game, Ruled)}")
        _check_verdict(game.state, new)
        return [entry, *_queue_entries(game, notes, ruling)]

    seq, first = await _annotate(games, game, ruling, None, key, entries)
    if isinstance(first, Ruled):
        same = replace(ruling, reason=first.reason) == first
        _require_repeat(same and (await Texts.of(games.store, game.id)).may_be(first.reason, text))
    # The ruling is on the record already, and the next one will put these away.
    with suppress(Unavailable):
        await put_away_settled(games.store)
    return seq


async def open_secrets(games: Games, game: LiveGame, by: Official) -> int:
    """The `seq` of the note, which is as far as this look goes."""
    if game.created.tournament and game.created.tournament.sealed:
        raise Refusal("forbidden", "in this event, nobody sees a running game's secrets", "H1")

    def entries() -> list[VaultEntry]:
        if game.state.over:
            raise Refusal("game_over", "the game is over, so it has no secrets", "H2")
        return []

    seq, _first = await _annotate(games, game, SecretsOpened(by), None, None, entries)
    return seq


def _queue_entries(game: LiveGame, earlier: Sequence[Note], new: Annotation) -> list[VaultEntry]:
    notes = [*earlier, Note(game.head.seq + 1, now_ms(), new)]
    return [DISPUTES.entry(dispute.key, dispute) for dispute in disputes_in(game.created, notes)]


def _latest(game: LiveGame, kind: type[Annotation]) -> int:
    """The `seq` of the last such note, or 0."""
    return max((seq for key, seq in game.keys.items() if key.startswith(f"{kind.__name__}/")), default=0)


def _require_repeat(is_repeat: bool) -> None:
    if not is_repeat:
        raise Refusal("key_reused", "that key was used for something else")


def _check_verdict(state: State, new: NewRuling) -> None:
    if state.void and state.places is None and new.verdict != "void":
        raise Refusal("no_result", "the game was made void while it ran, so it has no result to restore")
    if (new.verdict == "changed") != (new.places is not None):
        raise Refusal("malformed", "`places` go with the verdict `changed`, and with no other")
    if new.places is None:
        return
    if state.places is None:
        raise Refusal("not_ended", "a running game has no result to change; stop it first", "G5")
    if not is_ranking(new.places, len(state.players)):
        raise Refusal("illegal", "give each seat its place; level players share one, as in 1, 1, 3", "G2")


async def _annotate(
    games: Games,
    game: LiveGame,
    note: Flagged | Ruled | SecretsOpened,
    seat: int | None,
    key: str | None,
    entries: Callable[[], list[VaultEntry]],
) -> tuple[int, Event | None]:
    """The note's `seq`, and the note that had taken the key before, if one had.

    `entries` sees the game as it stands, and may refuse. Every note has a key, so the keys count them.
    """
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
        return noted(game.state, note)

    if await games.append(game, decide, key, written):
        return game.keys[key], None
    return game.keys[key], event_of((await games.records(game, game.keys[key] - 1))[0])
