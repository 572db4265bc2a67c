"""A large tournament: played whole, and at each of the moments that cost most."""

import asyncio
import gc
from collections.abc import AsyncIterator, Callable, Iterator
from functools import wraps
from random import Random
from statistics import mean, median
from time import perf_counter, time

from benchmarks.bystander import bystander
from benchmarks.hall import (
    CONTROL_PAGE,
    CONTROL_STANDINGS,
    ROUNDS,
    STANDINGS_PAGE,
    Card,
    Hall,
    Page,
    Phones,
    Seat,
    Update,
)
from benchmarks.measuring import Figure, Plan, Window, at_most, cpu_seconds, percentile_ms, servers
from benchmarks.table import Table
from tests.support.process import ServerProcess

CITY = 1_000
COUNTRY = 10_000
SCHOOL = 100
# So many tables press Play as a round starts. All of them would need twice the open files.
TABLES_THAT_SIT_DOWN = 500
SECONDS_TO_PRESS_PLAY = (1, 5)
MEAN_THINKING_SECONDS = 1


def _row(
    measure: Callable[[Plan, ServerProcess], AsyncIterator[Figure]],
) -> Callable[[Plan], Iterator[Figure]]:
    @wraps(measure)
    def row(plan: Plan) -> Iterator[Figure]:
        async def figures(server: ServerProcess) -> list[Figure]:
            return [figure async for figure in measure(plan, server)]

        with servers(plan) as [server]:
            yield from asyncio.run(figures(server))

    return row


def _players(plan: Plan, count: int) -> int:
    return 2 * plan.scaled(count // 2)


def _cpu(server: ServerProcess) -> float:
    return cpu_seconds([server.process.pid])


async def _sit_down(hall: Hall, seat: Seat, random: Random) -> Table:
    assert seat.game
    return await Table.join(hall.port, seat.game, [hall.tokens[player] for player in seat.players], random)


@_row
async def whole(plan: Plan, server: ServerProcess) -> AsyncIterator[Figure]:
    players, random, window = _players(plan, CITY), Random(0), Window()
    pages: dict[str, tuple[Page, list[Update]]] = {
        "standings": (STANDINGS_PAGE, []),
        "control": (CONTROL_PAGE, []),
    }
    pace = MEAN_THINKING_SECONDS * min(1, plan.scale)

    async def play(seat: Seat) -> None:
        await asyncio.sleep(pace * random.uniform(*SECONDS_TO_PRESS_PLAY))
        table = await _sit_down(hall, seat, random)
        while not table.over:
            await asyncio.sleep(pace * random.uniform(0, 2))
            window.note(perf_counter(), await table.move())
        table.close()

    async with Hall.open(server.port, players) as hall, (phones := Phones(hall)).following() as group:
        open_pages = [group.create_task(hall.keep_open(*each)) for each in pages.values()]
        async with window.measuring([server]):
            for round in range(1, ROUNDS + 1):
                told, _ = await asyncio.gather(phones.reached(_is_called_to(round)), hall.start(round))
                await asyncio.gather(*map(play, _seats(told)))
                await hall.results_are_in()
            await hall.give("close")
        for page in open_pages:
            page.cancel()
    yield Figure("players", players)
    yield Figure("server CPU in all", window.server_cpu, "s")
    for figure in window.figures():
        yield figure
    for name, (_, updates) in pages.items():
        yield Figure(f"updates of the {name} page", len(updates))
        yield Figure(f"sent to the {name} page in all", sum(each.sent_bytes for each in updates) / 1e6, "MB")


def _is_called_to(round: int) -> Callable[[Card], object]:
    return lambda card: card.seat and card.seat.round == round


def _seats(told: dict[int, tuple[float, Card]]) -> list[Seat]:
    """One for each table, in the order in which the phones were told."""
    return list({card.seat.table: card.seat for _, card in told.values() if card.seat}.values())


async def _after_a_result(server: ServerProcess, players: int, *pages: Page) -> list[Update]:
    """In the second round, with every table on the phones."""
    async with Hall.open(server.port, players) as hall:
        await hall.start(1)
        await hall.give("stop_games", round=1)
        await hall.start(2)
        before = [await hall.update(page) for page in pages]
        await hall.type_result(2, 1)
        return [await hall.update(page, seen.seq) for page, seen in zip(pages, before, strict=True)]


def _sizes(what: str, update: Update, most_kb: int) -> Iterator[Figure]:
    yield at_most(what, update.sent_bytes / 1000, "kB", most_kb)
    yield Figure("  the same, unpacked", update.unpacked_bytes / 1000, "kB")


@_row
async def standings_page(plan: Plan, server: ServerProcess) -> AsyncIterator[Figure]:
    players = _players(plan, CITY)
    [update] = await _after_a_result(server, players, STANDINGS_PAGE)
    for figure in _sizes(f"a result reaches the standings of {players:,}", update, 20):
        yield figure


@_row
async def control_page(plan: Plan, server: ServerProcess) -> AsyncIterator[Figure]:
    for players in (_players(plan, CITY), _players(plan, COUNTRY)):
        updates = await _after_a_result(server, players, CONTROL_PAGE, CONTROL_STANDINGS)
        for tab, update in zip(("Rounds", "Standings"), updates, strict=True):
            for figure in _sizes(f"an update of the {tab} tab, {players:,} players", update, 50):
                yield figure


@_row
async def round_start(plan: Plan, server: ServerProcess) -> AsyncIterator[Figure]:
    players, random, boards = _players(plan, COUNTRY), Random(0), list[float]()

    async def press_play(seat: Seat) -> None:
        await asyncio.sleep(min(1, plan.scale) * random.uniform(*SECONDS_TO_PRESS_PLAY))
        pressed = perf_counter()
        (await _sit_down(hall, seat, random)).close()
        boards.append(perf_counter() - pressed)

    def is_called(card: Card) -> bool:
        if card.seat and card.seat.table in sitting_down:
            sitting_down.remove(card.seat.table)
            pressing.append(asyncio.create_task(press_play(card.seat)))
        return card.seat is not None

    sample = random.sample(range(1, players // 2 + 1), min(players // 2, plan.scaled(TABLES_THAT_SIT_DOWN)))
    sitting_down, pressing = set(sample), list[asyncio.Task[None]]()
    async with Hall.open(server.port, players) as hall, (phones := Phones(hall)).following():
        # The control page shows the pairing before the round can be started.
        await hall.call(hall.path + "/pairing")
        gc.freeze()
        async with bystander(server.port) as waits:
            cpu, began = _cpu(server), time()
            told, _ = await asyncio.gather(phones.reached(is_called), hall.start(1))
            await asyncio.gather(*pressing)
            cpu, ended = _cpu(server) - cpu, time()
        lost = [await _grace_lost(hall, seat, told) for seat in _seats(told) if seat.table in sample]
    times = [at - began for at, _ in told.values()]
    yield Figure("phones", players)
    yield at_most("the first phone is answered", min(times), "s", 1)
    yield at_most("the last phone is answered", max(times), "s", 5)
    yield Figure("most grace gone before a table's first phone was told", max(0, *lost), "s")
    yield Figure("longest from Play to the board", max(boards), "s")
    yield Figure("every game exists, and the tables have sat down", ended - began, "s")
    yield Figure("server CPU", cpu, "s")
    yield Figure("another game's longest wait", 1000 * max(waits), "ms")


async def _grace_lost(hall: Hall, seat: Seat, told: dict[int, tuple[float, Card]]) -> float:
    created: int = (await hall.call(f"/api/games/{seat.game}/events"))["records"][0]["time"]
    return min(told[player][0] for player in seat.players) - created / 1000


@_row
async def announcement(plan: Plan, server: ServerProcess) -> AsyncIterator[Figure]:
    players = _players(plan, COUNTRY)
    async with Hall.open(server.port, players) as hall:
        await hall.start(1)
        async with (phones := Phones(hall)).following():
            gc.freeze()
            async with bystander(server.port) as waits:
                cpu, began = _cpu(server), time()
                news = phones.reached(lambda card: card.messages)
                await asyncio.gather(news, hall.give("announce", note="Обед в полдень"))
                cpu, ended = _cpu(server) - cpu, time()
    yield Figure("phones", players)
    yield at_most("another game's longest wait", 1000 * max(waits), "ms", 100)
    yield Figure("its median wait", percentile_ms(waits, 50), "ms")
    yield Figure("the last phone has it", ended - began, "s")
    yield Figure("server CPU a phone", 1000 * cpu / players, "ms")


@_row
async def typed_result(plan: Plan, server: ServerProcess) -> AsyncIterator[Figure]:
    """The two sizes take turns. Each result ends a running game."""
    large = max(_players(plan, COUNTRY), SCHOOL * plan.runs)
    count = SCHOOL // 2 - 1

    async def cpu_ms(hall: Hall, first: int) -> float:
        before = _cpu(server)
        for table in range(first, first + count):
            await hall.type_result(1, table)
        return 1000 * (_cpu(server) - before) / count

    runs = []
    async with Hall.open(server.port, large) as country:
        await country.start(1)
        for run in range(plan.runs):
            async with Hall.open(server.port, SCHOOL) as school:
                await school.start(1)
                runs.append((await cpu_ms(school, 1), await cpu_ms(country, 1 + run * count)))
    yield Figure(f"server CPU a result, {SCHOOL} players", mean(few for few, _ in runs), "ms")
    yield Figure(f"server CPU a result, {large:,} players", mean(many for _, many in runs), "ms")
    yield at_most("the larger against the smaller", median(many / few for few, many in runs), "×", 1.2)


@_row
async def idle_clocks(plan: Plan, server: ServerProcess) -> AsyncIterator[Figure]:
    players = _players(plan, COUNTRY)
    async with Hall.open(server.port, players) as hall:
        await hall.start(1)
        await hall.games_are_indexed()
        await asyncio.sleep(plan.seconds)
        cpu, began = _cpu(server), perf_counter()
        await asyncio.sleep(2 * plan.seconds)
        load = (_cpu(server) - cpu) / (perf_counter() - began)
    yield Figure("idle games with clocks", players // 2)
    yield at_most("server load", 100 * load, "%", 2)
