"""The organiser hands out and revokes arbiters' links."""

from aiohttp import web
from msgspec import Struct
from msgspec.structs import replace

from domain.limits import MAX_ARBITERS
from domain.refusal import Refusal
from domain.scenario import Name
from domain.value import Value
from server.games.keys import GAMES
from server.http.roles import ORGANISER
from server.http.routing import Routes
from server.http.web.pages import language_of
from server.identity.keys import PEOPLE
from server.identity.nicknames import nickname
from server.identity.people import TYPED_NAMES, Person, new_id, new_token
from server.runtime.background import now_ms
from server.store.base import Store, Write
from server.store.keys import STORE
from server.store.vault import VaultKind

routes = Routes("Arbiters")


class Arbiter(Value, frozen=True):
    """The log names an arbiter by `id` and `nickname`. `name` is as typed, and null once erased."""

    id: str
    nickname: str
    since: int
    revoked: bool = False
    name: str | None = None


class NewArbiter(Value, frozen=True):
    name: Name


class Appointed(Struct):
    """The token is shown only this once. The arbiter's page is `/arbiter#token=…`."""

    arbiter: Arbiter
    token: str


class Arbiters(Struct):
    arbiters: list[Arbiter]


ARBITERS = VaultKind("arbiter", Arbiter)


async def all_arbiters(store: Store) -> list[Arbiter]:
    stored = await ARBITERS.list(store)
    names = await TYPED_NAMES.get_many(store, list(stored))
    named = [replace(each, name=names.get(each.id)) for each in stored.values()]
    return sorted(named, key=lambda each: (each.revoked, each.since))


@routes("GET", "/api/arbiters", ORGANISER)
async def list_arbiters(request: web.Request) -> Arbiters:
    """Everyone who has or had an arbiter's link."""
    return Arbiters(await all_arbiters(request.app[STORE]))


@routes("POST", "/api/arbiters", ORGANISER, status=201)
async def appoint(request: web.Request, body: NewArbiter) -> Appointed:
    """Make a link for a new arbiter."""
    store = request.app[STORE]
    others = await ARBITERS.list(store)
    if sum(not each.revoked for each in others.values()) >= MAX_ARBITERS:
        raise Refusal("too_many_arbiters", f"a server has at most {MAX_ARBITERS} arbiters; revoke one first")
    taken = {each.nickname for each in others.values()}
    arbiter = Arbiter(new_id(), nickname(language_of(request), taken), now_ms())
    token, entry = new_token(Person(arbiter.id, "arbiter", arbiter.nickname))
    entries = [entry, ARBITERS.entry(arbiter.id, arbiter), TYPED_NAMES.entry(arbiter.id, body.name)]
    await store.write(Write(entries=entries))
    return Appointed(replace(arbiter, name=body.name), token)


@routes("DELETE", "/api/arbiters/{arbiter}", ORGANISER)
async def revoke(request: web.Request) -> None:
    """Revoke an arbiter's link. Their rulings stand."""
    arbiter = await _named_in(request)
    await request.app[PEOPLE].revoke(arbiter.id)
    await ARBITERS.put(request.app[STORE], arbiter.id, replace(arbiter, revoked=True))


@routes("DELETE", "/api/arbiters/{arbiter}/name", ORGANISER)
async def erase_arbiters_name(request: web.Request) -> None:
    """Erase an arbiter's typed name. Their nickname stays in the log."""
    await request.app[GAMES].rename((await _named_in(request)).id, None)


async def _named_in(request: web.Request) -> Arbiter:
    wanted = request.match_info["arbiter"]
    arbiter = await ARBITERS.get(request.app[STORE], wanted) if wanted.isalnum() else None
    if arbiter is None:
        raise Refusal("not_found", "there is no such arbiter")
    return arbiter
