"""A child's page and a season's table, beside ten times the events of other seasons."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from msgspec.structs import replace

from benchmarks.closed_tournaments import closed_event
from benchmarks.measuring import Figure, Plan, at_most, scratch, servers
from benchmarks.wire import Wire
from projections.club.seasons import Season
from replays.archive.stream import event_of
from replays.record import EMPTY_CHAIN, seal
from server.identity.members import MEMBERS, Member, link
from server.identity.players import Holder
from server.identity.seasons import SEASON_OF, SEASONS
from server.store import open_store
from server.store.base import TOURNAMENT_STREAMS, Write
from server.store.read_models import ReadModels
from tests.support.process import ORGANISER_TOKEN

MEMBERS_IN_ALL = 30
PLAYERS = 24
EVENTS_A_SEASON = 12
FEW_OTHER_EVENTS = 60
REQUESTS_A_SECOND = 40
PAGES = {"a child's page": "/api/members/m-0/progress", "a season's table": "/api/seasons/0/standings"}


def club(plan: Plan) -> Iterator[Figure]:
    counts = plan.scaled(FEW_OTHER_EVENTS), 10 * plan.scaled(FEW_OTHER_EVENTS)
    with scratch(plan) as folder:
        for count in counts:
            asyncio.run(_store_club(folder / f"{count}.db", count))
        with (
            servers(plan, folder / f"{counts[0]}.db") as [small],
            servers(plan, folder / f"{counts[1]}.db") as [large],
        ):
            samples = round(plan.runs * plan.seconds * REQUESTS_A_SECOND)
            seconds = asyncio.run(_timings([small.port, large.port], samples))
    for page in PAGES:
        few, many = (1000 * median(seconds[page, size]) for size in (0, 1))
        yield Figure(f"{page}, {counts[0]} other events", few, "ms")
        yield Figure(f"{page}, {counts[1]} other events", many, "ms")
        yield at_most(f"{page}, the larger against the smaller", many / few, "×", 1.5)
    for size, count in enumerate(counts):
        yield Figure(
            f"the first page after a start, {count} other events", seconds[next(iter(PAGES)), size][0], "s"
        )


async def _store_club(database: Path, others: int) -> None:
    """Season 0 is the latest, and the same in both databases. Its members played all the others too."""
    created, *rest = map(event_of, closed_event(PLAYERS))
    members = [Member(f"m-{n}", n + 1, f"Nickname {n}", f"Name {n}") for n in range(MEMBERS_IN_ALL)]
    random, total = Random(0), EVENTS_A_SEASON + others
    async with open_store(str(database)) as store:
        await store.write(Write(entries=[MEMBERS.entry(each.id, each) for each in members]))
        for number in range(total):
            id, season, time = f"e{number}", number // EVENTS_A_SEASON, total - number
            entries = [
                SEASONS.entry(str(season), Season(str(season), time, "Season", 8)),
                SEASON_OF.entry(id, str(season)),
            ]
            for player, member in enumerate(random.sample(members, PLAYERS), 1):
                entries += link(member.id, Holder(id, player), time, entered=True)
            records = seal([replace(created, tournament=id), *rest], EMPTY_CHAIN, time)
            await store.write(Write(TOURNAMENT_STREAMS + id, records, entries=entries))
        await ReadModels(store).rebuild()


async def _timings(ports: Sequence[int], samples: int) -> dict[tuple[str, int], list[float]]:
    """The servers take turns, so that the machine's changes of speed hit both."""
    wires = [await Wire.connect(port) for port in ports]
    seconds: defaultdict[tuple[str, int], list[float]] = defaultdict(list)
    for _ in range(samples):
        for page, path in PAGES.items():
            for size, wire in enumerate(wires):
                sent = perf_counter()
                await wire.request("GET", path, headers=f"Authorization: Bearer {ORGANISER_TOKEN}\r\n")
                seconds[page, size].append(perf_counter() - sent)
    for wire in wires:
        wire.close()
    return seconds
