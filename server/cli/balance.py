import asyncio
import sys
from collections.abc import Iterator

import click
import msgspec

from domain.club_rules import ClubRules
from domain.limits import MAX_BALANCE_GAMES
from domain.scenario import BotName
from server.bots import BOTS
from server.bots.balance import SEED, Balance, BotGame, Share, balance_of, play_pairs
from server.cli.rules_option import chosen_rules, options_option, rules_option
from server.runtime.fair_queue import Priority, Ticket
from server.runtime.workers import Workers

GAMES_IN_A_BATCH = 5
BAR_WIDTH = 30


@click.command()
@rules_option
@options_option
@click.option("--bot", type=click.Choice(list(BOTS)), default="hunter", show_default=True)
@click.option(
    "--games",
    type=click.IntRange(1, MAX_BALANCE_GAMES),
    default=100,
    show_default=True,
    help="For each of the three pairs of Golems.",
)
@click.option("--seed", default=SEED, help="Any text. The same arguments give the same figures.")
@click.option("--processes", type=click.IntRange(1, 32), help="How many play at once.  [default: 2 to 4]")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def balance(
    rules: str | None,
    settings: tuple[str, ...],
    bot: BotName,
    games: int,
    seed: str,
    processes: int | None,
    as_json: bool,
) -> None:
    """Let bots play a set of rules, and show how fair it is.

    It charts wins by Golem and by seat, level games, length, and how often
    Knights, event cards and the chest come into play.
    """
    if seed.encode(errors="replace").decode() != seed:
        raise click.BadParameter("it is not Unicode text", param_hint="--seed")
    measured = balance_of(asyncio.run(_play(chosen_rules(rules, settings), bot, seed, games, processes)))
    click.echo(msgspec.json.encode(measured) if as_json else "\n".join(_charts(measured, bot, games)))


async def _play(
    rules: ClubRules, bot: BotName, seed: str, games: int, processes: int | None
) -> list[BotGame]:
    batches = (range(games)[start : start + GAMES_IN_A_BATCH] for start in range(0, games, GAMES_IN_A_BATCH))
    workers = Workers(processes, alone=True) if processes != 1 and games > GAMES_IN_A_BATCH else None
    played: list[BotGame] = []
    with click.progressbar(length=games, file=sys.stderr, hidden=not sys.stderr.isatty()) as progress:

        async def take_batches() -> None:
            for numbers in batches:
                played.extend(
                    await workers.in_process(Ticket(Priority.LIVE), play_pairs, rules, bot, seed, numbers)
                    if workers
                    else play_pairs(rules, bot, seed, numbers)
                )
                progress.update(len(numbers))

        try:
            await asyncio.gather(*(take_batches() for _ in range(workers.process_count if workers else 1)))
        finally:
            if workers:
                workers.close()
    return played


def _charts(measured: Balance, bot: str, games: int) -> Iterator[str]:
    yield f"{measured.games} games of the bot {bot}, {games} a pair, with quick set-up. Margins hold at 95%."
    yield "\nWins, of the decided games"
    yield from (_row(f"{pair.golem} against {pair.against}", pair.wins) for pair in measured.pairs)
    yield from (_row(f"seat {seat}", wins) for seat, wins in enumerate(measured.seats, start=1))
    yield "\nOf all games"
    yield _row("ended level", measured.level)
    for name, frequency in measured.in_play.items():
        label = "with " + name.replace("_", " ").replace("knights blows", "knights' blows").replace(
            "kn", "Kn"
        )
        yield f"{_row(label, frequency.games)}, {frequency.per_game:.2f} a game"
    yield f"\nThe last round; the median is {measured.median_rounds:g}"
    for number, count in enumerate(measured.rounds, start=1):
        yield f"  {f'round {number}':<24}{_bar(count / measured.games)} {count}"


def _row(label: str, share: Share) -> str:
    if share.share is None:
        return f"  {label:<24}no game was decided"
    return f"  {label:<24}{_bar(share.share)} {share.share:6.1%} ± {share.margin:.1%} of {share.of}"


def _bar(part: float) -> str:
    return ("#" * round(part * BAR_WIDTH)).ljust(BAR_WIDTH, ".")
