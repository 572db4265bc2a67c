"""Charges requests the processor time that they take, and makes whoever is in debt wait.

A count of requests cannot protect the games, since one request may cost a thousand times another.
"""

import asyncio
import time
import types
from collections.abc import AsyncIterator, Callable, Coroutine, Generator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from domain.limits import MAX_REQUESTS_AT_WORK, MAX_SECONDS_IN_LINE
from domain.refusal import Refusal
from server.runtime.limits import Limits, Throttle

T = TypeVar("T")


class _Line:
    def __init__(self, key: object, account: Throttle, ms_per_second: float) -> None:
        self.length = 0
        self.places = asyncio.Semaphore(MAX_REQUESTS_AT_WORK)
        self._key = key
        self._account = account
        self._ms_per_second = ms_per_second

    def charge(self, seconds: float) -> None:
        self._account.charge(self._key, 1000 * seconds)

    async def pay_off(self) -> None:
        while (left := self._account.charge(self._key, 0)) < 0:  # noqa: ASYNC110
            await asyncio.sleep(-left / self._ms_per_second)


class _Turn:
    """One request's place in its line."""

    def __init__(self, line: _Line) -> None:
        self.line = line
        self.task = asyncio.current_task()
        self.has_place = False

    async def take(self) -> None:
        self.line.length += 1
        try:
            async with asyncio.timeout(MAX_SECONDS_IN_LINE):
                await self.line.places.acquire()
                self.has_place = True
                await self.line.pay_off()
        except TimeoutError:
            raise _too_much() from None
        finally:
            self.line.length -= 1

    def leave(self) -> None:
        if self.has_place:
            self.has_place = False
            self.line.places.release()


_TURN: ContextVar[_Turn | None] = ContextVar("turn", default=None)


class Pacer:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._account = Throttle(limits.work_ms_per_address, "milliseconds of work")
        self._lines: WeakValueDictionary[object, _Line] = WeakValueDictionary()

    async def run(self, key: object, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        rate = self._limits.work_ms_per_address.per_second
        line = self._lines.get(key) or self._lines.setdefault(key, _Line(key, self._account, rate))
        if line.length >= self._limits.requests_in_line:
            raise _too_much()
        turn = _Turn(line)
        outside = _TURN.set(turn)
        try:
            await turn.take()
            return await _metered(work(), line.charge)
        finally:
            turn.leave()
            turn.task = None
            _TURN.reset(outside)


def _own_turn() -> _Turn | None:
    """A task that a request started has a copy of its context, and no turn."""
    turn = _TURN.get()
    return turn if turn and turn.task is asyncio.current_task() else None


def end_turn() -> None:
    """For a request that has only its client left to wait for."""
    if turn := _own_turn():
        turn.leave()


@asynccontextmanager
async def out_of_line() -> AsyncIterator[None]:
    """Around a long wait that holds no lock. The request gives up its place, and lines up again after."""
    turn = _own_turn()
    end_turn()
    yield
    if turn:
        await turn.take()


def charge(seconds: float) -> None:
    """For work that a thread did for the present request."""
    if turn := _TURN.get():
        turn.line.charge(seconds)


@types.coroutine
def _metered(work: Coroutine[Any, Any, T], pay: Callable[[float], None]) -> Generator[Any, Any, T]:
    """As `await work`, timing each stretch between two of its waits."""
    step: Callable[[Any], Any] = work.send
    given: Any = None
    while True:
        began = time.thread_time()
        try:
            awaited = step(given)
        except StopIteration as done:
            result: T = done.value
            return result
        finally:
            given = None
            pay(time.thread_time() - began)
        try:
            step, given = work.send, (yield awaited)
        except BaseException as error:
            step, given = work.throw, error


def _too_much() -> Refusal:
    return Refusal("too_fast", "this address has asked for too much work; try again in a moment")
