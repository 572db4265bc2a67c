import click

from domain.scenario import Scenario
from replays import strict_json
from replays.files import write_records
from server.bots import BOTS
from server.bots.match import play_out
from server.cli.console import output_option, unicode_text, write_output


@click.command()
@click.option(
    "--seed", required=True, callback=unicode_text, help="Any text. The same arguments give the same bytes."
)
@click.option("--players", type=click.IntRange(2, 4), help="[default: 2, or one for each --bot]")
@click.option(
    "--bot",
    "bots",
    type=click.Choice(list(BOTS)),
    multiple=True,
    default=["hunter"],
    show_default=True,
    help="One takes every seat. Several take the seats in order.",
)
@output_option
def play(seed: str, players: int | None, bots: tuple[str, ...], output: str | None) -> None:
    """Let bots play a whole game, and write its replay."""
    players = players or min(max(len(bots), 2), 4)
    if len(bots) not in (1, players):
        raise click.UsageError(f"{len(bots)} bots for {players} seats: give one --bot, or one for each seat")
    seated = bots * players if len(bots) == 1 else bots
    entrants = [{"name": f"Bot {seat}", "bot": bot} for seat, bot in enumerate(seated, start=1)]
    scenario = strict_json.convert({"seed": seed, "players": entrants}, Scenario)
    write_output(write_records(play_out(scenario).records()), output)
