"""Who a token names. Only a token's hash is stored."""

import hmac
import secrets
from collections.abc import Awaitable, Callable
from hashlib import sha256
from typing import Literal

from cachetools import LRUCache
from msgspec.structs import replace

from domain.annotations import Official
from domain.limits import MAX_TOKEN_LENGTH
from domain.refusal import Refusal
from domain.value import Value
from server.store.base import Store, VaultEntry
from server.store.vault import VaultKind

MAX_CACHED = 50_000


class Person(Value, frozen=True):
    """`id` holds no slash. With `game` set, this token is good for that game alone.

    A staff link has a `scope`, and is good for the `events` under it. Those are looked up, and never stored.
    """

    id: str
    role: Literal["player", "assistant", "arbiter", "organiser"] = "player"
    nickname: str = ""
    game: str | None = None
    scope: str | None = None
    events: tuple[str, ...] = ()
    # An assistant whom the organiser trusts with the players' real names, on the control page.
    sees_names: bool = False

    @property
    def official(self) -> Official:
        return Official(self.id, self.nickname)


ORGANISER = Person("organiser", "organiser", "Organiser")

TOKENS = VaultKind("token", Person)
# What a person typed, by their id. Pages show it in place of their nickname.
TYPED_NAMES = VaultKind("typed_name", str)
# A tournament's players' names, by their ids. They are for the organiser.
REAL_NAMES = VaultKind("real_name", str)


def is_official(person: Person | None, event: str | None = None) -> bool:
    """The organiser, an arbiter of the whole server, or one of this tournament."""
    if person is None or person.role not in ("arbiter", "organiser"):
        return False
    return person.scope is None or event in person.events


def is_trusted(person: Person | None) -> bool:
    """The organiser, or anyone with a link from them. It spares the public's queues, and opens nothing."""
    return person is not None and person.role != "player"


def new_id() -> str:
    return secrets.token_hex(6)


def new_token(person: Person, secret: str | None = None) -> tuple[str, VaultEntry]:
    """The token, and the entry that makes it work once written. A given `secret` holds no dot."""
    token = f"{person.id}.{secret or secrets.token_urlsafe(16)}"
    return token, TOKENS.entry(_key(token), person)


def _key(token: str) -> str:
    return f"{token.rpartition('.')[0]}/{_hash(token)}"


def _hash(token: str) -> str:
    return sha256(token.encode(errors="backslashreplace")).hexdigest()


async def _itself(scope: str) -> list[str]:
    return [scope]


class People:
    def __init__(self, store: Store, organiser_token: str | None) -> None:
        self._store = store
        self._organiser_hash = _hash(organiser_token) if organiser_token else None
        self._cache: LRUCache[str, Person] = LRUCache(MAX_CACHED)
        self._revocations = 0
        # Told the id of a person who lost a token; None is "anyone may have".
        self.on_revoked: list[Callable[[str | None], object]] = []
        # The tournaments that a staff link's scope covers.
        self.events_under: Callable[[str], Awaitable[list[str]]] = _itself
        store.watchers.append(self._changed_elsewhere)

    async def identify(self, token: str) -> Person:
        key = _key(token)
        if self._organiser_hash and hmac.compare_digest(key.rpartition("/")[2], self._organiser_hash):
            return ORGANISER
        person = self._cache.get(key)
        if person is None and len(token) <= MAX_TOKEN_LENGTH and token.isprintable():
            person = await self._look_up(key)
        # A token given at start-up replaces the stored ones.
        if person is None or (self._organiser_hash and person.role == "organiser"):
            raise Refusal("bad_token", "the token is unknown, or was replaced")
        if person.scope:
            return replace(person, events=tuple(await self.events_under(person.scope)))
        return person

    async def issue(self, person: Person, secret: str | None = None) -> str:
        token, _ = new_token(person, secret)
        await TOKENS.put(self._store, _key(token), person)
        return token

    async def has_token(self, person_id: str) -> bool:
        return bool(await TOKENS.list(self._store, f"{person_id}/"))

    def remembered_tokens(self, person: Person) -> list[VaultEntry]:
        """Those that were used lately, which are known without reading the store."""
        return [TOKENS.entry(key, person) for key in self._cache if key.startswith(f"{person.id}/")]

    async def revoke(self, person_id: str) -> None:
        """All of a person's tokens stop working, on open sockets too."""
        keys = list(await TOKENS.list(self._store, f"{person_id}/"))
        try:
            await TOKENS.erase(self._store, *keys)
        finally:
            for key in keys:
                self._forget(key)

    async def _look_up(self, key: str) -> Person | None:
        revocations = self._revocations
        person = await TOKENS.get(self._store, key)
        if person and revocations == self._revocations:
            self._cache[key] = person
        return person

    def _changed_elsewhere(self, changed: str | None) -> None:
        if changed is None:
            self._forget(None)
        elif key := TOKENS.key_in(changed, only_erased=True):
            self._forget(key)

    def _forget(self, key: str | None) -> None:
        self._revocations += 1
        if key is None:
            self._cache.clear()
        else:
            self._cache.pop(key, None)
        for listener in self.on_revoked:
            listener(key and key.partition("/")[0])
