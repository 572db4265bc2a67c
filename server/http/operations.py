"""What operators and other programs ask of the server itself."""

from typing import Any, Literal

import prometheus_client
from aiohttp import web
from msgspec import Struct

from replays.schema import record_schema
from server.http.openapi import describe
from server.http.roles import PUBLIC, SIGNED_IN
from server.http.routing import OPERATIONS, Routes
from server.identity.keys import SIGNER
from server.identity.people import Person
from server.runtime.background import now_ms
from server.runtime.context import RUNTIME
from server.runtime.lifecycle import proof
from server.store.base import Unavailable
from server.store.keys import STORE

routes = Routes("The server")

UNHEALTHY_AFTER_OUTAGE_MS = 2000


class Health(Struct, omit_defaults=True):
    """`damaged` names the streams that were set aside, each with what is wrong with it."""

    status: Literal["ok"]
    damaged: dict[str, str] = {}
    proof: str | None = None


class HealthQuery(Struct):
    """With a `challenge`, the answer has a `proof`, by which a second start knows this very server."""

    challenge: str | None = None


class PublicKey(Struct):
    key: str


class Identity(Struct, omit_defaults=True):
    """A staff link has the `tournaments` that it is good for."""

    role: Literal["player", "assistant", "arbiter", "organiser"]
    nickname: str
    tournaments: tuple[str, ...] = ()


@routes("GET", "/healthz", PUBLIC)
async def health(request: web.Request, query: HealthQuery) -> Health:
    """200 if the database can be read and no write has just failed, else 503."""
    await request.app[STORE].query("SELECT id FROM games LIMIT 1")
    if now_ms() - request.app[STORE].last_outage < UNHEALTHY_AFTER_OUTAGE_MS:
        raise Unavailable("a write has just failed")
    nonce = request.app[RUNTIME].lifecycle.nonce
    return Health("ok", request.app[STORE].damaged, query.challenge and proof(nonce, query.challenge))


@routes("GET", "/metrics", PUBLIC, media_type="text/plain")
async def metrics(request: web.Request) -> web.Response:
    """Prometheus text."""
    content_type = "text/plain; version=0.0.4; charset=utf-8"
    return web.Response(body=prometheus_client.generate_latest(), headers={"Content-Type": content_type})


@routes("GET", "/api/key", PUBLIC)
async def public_key(request: web.Request) -> PublicKey:
    """The key that checks this server's receipts, and the archives of its closed events."""
    return PublicKey(str(request.app[SIGNER].verifier))


@routes("GET", "/api/me", SIGNED_IN)
async def identity(request: web.Request, who: Person) -> Identity:
    """What a token is good for."""
    return Identity(who.role, who.nickname, who.events)


@routes("GET", "/api/openapi.json", PUBLIC)
async def openapi(request: web.Request) -> dict[str, Any]:
    """This description."""
    return describe(tuple(request.app[OPERATIONS]))


@routes("GET", "/api/record.schema.json", PUBLIC)
async def schema(request: web.Request) -> dict[str, Any]:
    """The JSON Schema of a replay's lines."""
    return record_schema()
