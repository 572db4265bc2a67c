"""Idempotency keys. The log keeps each beside its command's record, so these spellings never change."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from domain.annotations import Flagged, Ruled, SecretsOpened
from domain.chance import digest
from domain.limits import MAX_KEY_LENGTH
from domain.refusal import Refusal
from replays.record import Record

_NOTE_PREFIXES: dict[type, str] = {Flagged: "Flagged/", Ruled: "Ruled/", SecretsOpened: "SecretsOpened/"}


class Once(NamedTuple):
    """`is_same` is shown the records of the request that used `key` first."""

    key: str
    is_same: Callable[[Sequence[Record]], Awaitable[bool]]


def command_key(seat: int | None, key: str) -> str:
    return f"{seat or 'arbiter'}:{_checked(key).encode('unicode_escape').decode()}"


def note_key(kind: type, seat: int | None, key: str) -> str:
    return _NOTE_PREFIXES[kind] + command_key(seat, key)


def tournament_key(scope: str, key: str) -> str:
    """A digest, since a sign-up's key fetches its card again."""
    return f"{scope}:{digest(_checked(key))[:32]}"


def _checked(key: str) -> str:
    if not (1 <= len(key) <= MAX_KEY_LENGTH and key.isascii()):
        raise Refusal("malformed", f"an idempotency key is 1 to {MAX_KEY_LENGTH} ASCII characters")
    return key
