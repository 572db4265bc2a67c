"""Whose line a request or a socket's message stands in."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Literal, TypeVar

from aiohttp import web

from server.identity.people import Person, is_trusted
from server.runtime.context import RUNTIME
from server.runtime.pacing import Pacer

T = TypeVar("T")
# What a page needs to come back to its game carries no token, so it must not wait behind strangers.
Purpose = Literal["connecting", "other"]

PACER = web.AppKey("pacer", Pacer)


def in_line(
    app: web.Application,
    address: str,
    person: Person | None,
    work: Callable[[], Coroutine[Any, Any, T]],
    purpose: Purpose = "other",
) -> Awaitable[T]:
    if is_trusted(person) or not app[RUNTIME].limits.rates_on:
        return work()
    # Anyone can have as many casual seats as they like. Only a tournament's card carries a nickname.
    key = person.id if person and person.nickname else (address, "seats" if person else purpose)
    return app[PACER].run(key, work)
