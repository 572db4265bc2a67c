"""The people to whom the organiser has given a link: the whole server's arbiters, and events' staff."""

from collections.abc import Collection

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from domain.limits import MAX_ARBITERS
from domain.refusal import Refusal
from domain.tournament.events import StaffRole
from domain.value import Value
from projections.language import Language
from server.identity.nicknames import nickname
from server.identity.people import TYPED_NAMES, Person, new_id, new_token
from server.runtime.background import now_ms
from server.store.base import Store, Write
from server.store.vault import VaultKind


class Arbiter(Value, frozen=True):
    """The log names them by `id` and `nickname`. `name` is as typed, and null once erased.

    An event's staff have a `role`, and a `scope`: the id of a tournament or of a championship.
    """

    id: str
    nickname: str
    since: int
    revoked: bool = False
    name: str | None = None
    role: StaffRole | UnsetType = UNSET
    scope: str | UnsetType = UNSET
    sees_names: bool | UnsetType = UNSET


class Appointed(Struct):
    """The token is shown only this once."""

    arbiter: Arbiter
    token: str


ARBITERS = VaultKind("arbiter", Arbiter)


async def staff_of(store: Store, scopes: Collection[str | UnsetType]) -> list[Arbiter]:
    """Those who still have their link come first. UNSET is the scope of the whole server's arbiters."""
    found = [each for each in (await ARBITERS.list(store)).values() if each.scope in scopes]
    names = await TYPED_NAMES.get_many(store, [each.id for each in found])
    named = [replace(each, name=names.get(each.id)) for each in found]
    return sorted(named, key=lambda each: (each.revoked, each.since))


async def give_link(
    store: Store,
    name: str,
    language: Language,
    role: StaffRole | UnsetType = UNSET,
    scope: str | UnsetType = UNSET,
    sees_names: bool = False,
) -> Appointed:
    others = await ARBITERS.list(store)
    if sum(not each.revoked for each in others.values()) >= MAX_ARBITERS:
        raise Refusal(
            "too_many_arbiters", f"a server has at most {MAX_ARBITERS} such links; revoke one first"
        )
    taken = {each.nickname for each in others.values()}
    new = Arbiter(
        new_id(), nickname(language, taken), now_ms(), role=role, scope=scope, sees_names=sees_names or UNSET
    )
    token, entry = new_token(
        Person(new.id, role or "arbiter", new.nickname, scope=scope or None, sees_names=sees_names)
    )
    await store.write(Write(entries=[entry, ARBITERS.entry(new.id, new), TYPED_NAMES.entry(new.id, name)]))
    return Appointed(replace(new, name=name), token)
