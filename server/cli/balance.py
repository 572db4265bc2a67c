from collections.abc import Iterator
from functools import partial

import click
import msgspec

from domain.limits import MAX_BALANCE_GAMES
from domain.scenario import BotName
from projections.shares import Share
from server.bots import BOTS
from server.bots.balance import SEED, Balance, balance_of, play_pairs
from server.cli.console import unicode_text
from server.cli.many_games import play_many, processes_option
from server.cli.rules_option import chosen_rules, options_option, rules_option

BAR_WIDTH = 30
_IN_PLAY = {
    "event_cards": "with event cards",
    "knights_stunned": "with Knights stunned",
    "knights_repelled": "with Knights repelled",
    "knights_blows": "with Knights' blows",
    "chest_entries": "with chest entries",
}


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
@click.option(
    "--seed",
    default=SEED,
    callback=unicode_text,
    help="Any text. The same arguments give the same figures.",
)
@processes_option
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
    played = play_many(partial(play_pairs, chosen_rules(rules, settings), bot, seed), games, processes)
    measured = balance_of([game for each_pair in played for game in each_pair])
    click.echo(msgspec.json.encode(measured) if as_json else "\n".join(_charts(measured, bot, games)))


def _charts(measured: Balance, bot: str, games: int) -> Iterator[str]:
    yield f"{measured.games} games of the bot {bot}, {games} a pair, with quick set-up. Margins hold at 95%."
    yield "\nWins, of the decided games"
    yield from (_row(f"{pair.golem} against {pair.against}", pair.wins) for pair in measured.pairs)
    yield from (_row(f"seat {seat}", wins) for seat, wins in enumerate(measured.seats, start=1))
    yield "\nOf all games"
    yield _row("ended level", measured.level)
    for name, frequency in measured.in_play.items():
        yield f"{_row(_IN_PLAY[name], frequency.games)}, {frequency.per_game:.2f} a game"
    yield f"\nThe last round; the median is {measured.median_rounds:g}"
    for number, count in enumerate(measured.rounds, start=1):
        yield f"  {f'round {number}':<24}{_bar(count / measured.games)} {count}"


def _row(label: str, share: Share) -> str:
    if share.share is None:
        return f"  {label:<24}no game was decided"
    return f"  {label:<24}{_bar(share.share)} {share.share:6.1%} ± {share.margin:.1%} of {share.of}"


def _bar(part: float) -> str:
    return ("#" * round(part * BAR_WIDTH)).ljust(BAR_WIDTH, ".")
