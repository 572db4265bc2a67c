"""How long a large Swiss round takes to pair, and what running games feel of it.

`python -m benchmarks.pairing` runs a real server. Other games give commands all the while, and their
answers are timed: with the server at rest, during the pairing, and while the round's games are created.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Iterator
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import click
import psutil

from tests.server.tournaments.cup import Cup
from tests.support.client import Client, client_of
from tests.support.process import ServerProcess

TARGET_SECONDS = 2
RUNNING_GAMES = 4
PAUSE_BETWEEN_COMMANDS = 0.02
CLUBS = 40
PHONE_REST = 0.2


class Stopwatch:
    def __init__(self, server: psutil.Process) -> None:
        self.server = server
        self.worker_cpu: list[float] = []
        self.phase = ""
        self.took: dict[str, list[float]] = defaultdict(list)
        self.answers: dict[str, list[float]] = defaultdict(list)

    async def time(self, phase: str, work: Awaitable[Any]) -> Any:
        self.phase, started = phase, perf_counter()
        result = await work
        self.took[phase].append(perf_counter() - started)
        self.phase = ""
        return result

    async def time_pairing(self, cup: Cup) -> Any:
        """The workers' CPU time says what the pairing costs even on a busy machine."""
        before = self._workers_cpu()
        proposal = await self.time("pairing", cup.get("/pairing"))
        self.worker_cpu.append(self._workers_cpu() - before)
        return proposal

    def _workers_cpu(self) -> float:
        return sum(sum(worker.cpu_times()[:2]) for worker in self.server.children())

    async def play(self, client: Client) -> None:
        """Every request is timed, so that no stall can fall between two of them."""
        while True:
            game = await self._answer(client.new_game())
            while waiting := (await self._answer(game.view()))["waiting"]:
                await self._answer(game.give(waiting[0]["seat"], "default"))
                await asyncio.sleep(PAUSE_BETWEEN_COMMANDS)

    async def _answer(self, request: Awaitable[Any]) -> Any:
        phase, started = self.phase, perf_counter()
        answer = await request
        self.answers[self.phase or phase].append(perf_counter() - started)
        return answer


def enter_results(cup: Cup, proposal: Any, dice: Random) -> Iterator[Awaitable[Any]]:
    for number, table in enumerate(proposal["tables"], 1):
        if len(table) > 1:
            places = [dice.randint(1, len(table)) for _ in table]
            yield cup.do("enter_result", round=proposal["round"], table=number, places=places)


async def follow_card(cup: Cup, player: int) -> None:
    """What a phone does between its games."""
    query = ""
    while True:
        query = f"?after={(await cup.as_player(player, suffix=query)).json['seq']}"
        await asyncio.sleep(PHONE_REST)


async def measure(
    server: ServerProcess, players: int, rounds: int, table_size: int, phones: int
) -> Stopwatch:
    watch, dice = Stopwatch(psutil.Process(server.process.pid)), Random(1)
    async with client_of(server.url) as client:
        settings = {"rounds": rounds, "table_size": table_size, "seeding": "lot", "grace_seconds": 3600}
        cup = await Cup.create(client, 0, clubs_apart=True, **settings)
        for first in range(0, players, 1000):
            await cup.enter(
                *({"club": f"Club {dice.randrange(CLUBS)}"} for _ in range(first, players)[:1000])
            )
        games = [asyncio.create_task(watch.play(client)) for _ in range(RUNNING_GAMES)]
        games += [asyncio.create_task(follow_card(cup, player)) for player in list(cup.cards)[:phones]]
        for round in range(1, rounds + 1):
            await watch.time("at rest", asyncio.sleep(1))
            proposal = await watch.time_pairing(cup)
            await watch.time("creating the games", cup.do("start_round", round=round))
            took, cpu, flaws = watch.took["pairing"][-1], watch.worker_cpu[-1], len(proposal["flaws"])
            click.echo(f"round {round}: paired in {took:.2f} s ({cpu:.2f} s of CPU), {flaws} flaws")
            await watch.time("entering the results", asyncio.gather(*enter_results(cup, proposal, dice)))
            await watch.time("standings", cup.call("GET", "/standings"))
        for game in games:
            if game.done():
                game.result()
            game.cancel()
    return watch


@click.command()
@click.option("--players", default=1000, show_default=True)
@click.option("--rounds", default=7, show_default=True)
@click.option("--table-size", default=2, show_default=True)
@click.option("--phones", default=0, show_default=True, help="How many players follow their cards.")
def main(players: int, rounds: int, table_size: int, phones: int) -> None:
    with TemporaryDirectory() as folder, ServerProcess(folder, PAROBOTS_RATE_LIMITS="off") as server:
        watch = asyncio.run(measure(server, players, rounds, table_size, phones))
    click.echo(f"\n{'':20}{'median':>9}{'slowest':>9}   other games' answers: median, slowest")
    for phase, took in watch.took.items():
        answers = watch.answers[phase]
        felt = (
            f"{1000 * median(answers):.0f} ms, {1000 * max(answers):.0f} ms of {len(answers)}"
            if answers
            else ""
        )
        click.echo(f"{phase:20}{median(took):7.2f} s{max(took):7.2f} s   {felt}")
    if max(watch.took["pairing"]) >= TARGET_SECONDS:
        raise click.ClickException(f"a pairing took {TARGET_SECONDS} s or more")


if __name__ == "__main__":
    main()
