"""What every row shares: the run's size, servers under a meter, and figures."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter, process_time
from typing import NamedTuple

import psutil

from benchmarks.table import Move
from tests.support.process import ServerProcess

MEMORY_SAMPLE_SECONDS = 0.5


class NotMeasured(Exception):
    """A program that the row needs is missing."""


@dataclass(frozen=True)
class Plan:
    """`scale` multiplies every count of games, sockets and commands a second."""

    scale: float
    seconds: float
    runs: int
    peers: bool
    clocks: bool
    folder: Path
    # Another copy of the project, whose server is measured instead.
    checkout: Path | None = None

    def scaled(self, count: int) -> int:
        return max(2, round(count * self.scale))


class Figure(NamedTuple):
    """`met` is None where there is no target."""

    name: str
    value: float
    unit: str = ""
    target: str = ""
    met: bool | None = None


def at_least(name: str, value: float, unit: str, bound: float) -> Figure:
    return Figure(name, value, unit, f"at least {bound:g}", value >= bound)


def at_most(name: str, value: float, unit: str, bound: float) -> Figure:
    return Figure(name, value, unit, f"at most {bound:g}", value <= bound)


def percentile_ms(seconds: Sequence[float], percent: int) -> float:
    return 1000 * sorted(seconds)[len(seconds) * percent // 100]


@contextmanager
def scratch(plan: Plan) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=plan.folder) as folder:
        yield Path(folder)


@contextmanager
def servers(
    plan: Plan, database: object = None, count: int = 1, rate_limits: bool = False
) -> Iterator[list[ServerProcess]]:
    """Real `parobots serve` processes. Only the rate limits are off, unless they are what is measured."""
    other = {"PYTHONPATH": str(plan.checkout), "PYTHONSAFEPATH": "1"} if plan.checkout else {}
    with scratch(plan) as folder, ExitStack() as running:
        yield [
            running.enter_context(
                ServerProcess(
                    folder, database, (), PAROBOTS_RATE_LIMITS=None if rate_limits else "off", **other
                )
            )
            for _ in range(count)
        ]


def cpu_seconds(pids: Iterable[int]) -> float:
    """Of the processes and all their children, in user and kernel mode."""
    total = 0.0
    for process in _families(pids):
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            total += times.user + times.system + times.children_user + times.children_system
    return total


def memory_mb(pids: Iterable[int]) -> float:
    return sum(process.memory_info().rss for process in _families(pids)) / 1e6


def _families(pids: Iterable[int]) -> list[psutil.Process]:
    parents = [psutil.Process(pid) for pid in pids]
    return [*parents, *(child for parent in parents for child in parent.children(recursive=True))]


@dataclass
class Window:
    """The commands of a measured spell, and what they cost. Times are in seconds."""

    answered: list[float] = field(default_factory=list)
    seen: list[float] = field(default_factory=list)
    seconds: float = 0
    server_cpu: float = 0
    own_cpu: float = 0
    peak_mb: float = 0
    is_open: bool = False

    def note(self, due: float, move: Move) -> None:
        if self.is_open:
            self.answered.append(move.answered - due)
            self.seen.append(move.seen - due)

    @asynccontextmanager
    async def measuring(self, running: Sequence[ServerProcess]) -> AsyncIterator[None]:
        """May be entered many times; the spells add up."""
        pids = [server.process.pid for server in running]
        sampler = asyncio.create_task(self._sample_memory(pids))
        server_cpu, own_cpu, began = cpu_seconds(pids), process_time(), perf_counter()
        self.is_open = True
        try:
            yield
        finally:
            self.is_open = False
            sampler.cancel()
        self.seconds += perf_counter() - began
        self.own_cpu += process_time() - own_cpu
        self.server_cpu += cpu_seconds(pids) - server_cpu

    @property
    def rate(self) -> float:
        return len(self.answered) / self.seconds

    @property
    def cpu_ms(self) -> float:
        return 1000 * self.server_cpu / len(self.answered)

    def figures(self, p99_ms: float | None = None, memory_mb: float | None = None) -> list[Figure]:
        p99, memory = ("p99", percentile_ms(self.answered, 99), "ms"), ("server memory", self.peak_mb, "MB")
        return [
            Figure("commands measured", len(self.answered)),
            Figure("commands a second", self.rate),
            Figure("server CPU per command", self.cpu_ms, "ms"),
            Figure("p50", percentile_ms(self.answered, 50), "ms"),
            at_most(*p99, p99_ms) if p99_ms else Figure(*p99),
            Figure("p99 until both players have seen it", percentile_ms(self.seen, 99), "ms"),
            at_most(*memory, memory_mb) if memory_mb else Figure(*memory),
            Figure("server load", self.server_cpu / self.seconds, "cores"),
            Figure("load generator's load", self.own_cpu / self.seconds, "cores"),
        ]

    async def _sample_memory(self, pids: list[int]) -> None:
        while True:
            # Finding a process's children reads all of /proc, which would hold up the players.
            self.peak_mb = max(self.peak_mb, await asyncio.to_thread(memory_mb, pids))
            await asyncio.sleep(MEMORY_SAMPLE_SECONDS)
