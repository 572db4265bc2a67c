import click

from domain.scenario import Scenario
from replays import strict_json
from replays.files import write_records
from server.bots import BOTS
from server.bots.match import play_out
from server.cli.console import output_option, write_output


@click.command()
@click.option("--seed", required=True, help="Any text. The same arguments give the same bytes.")
@click.option("--players", type=click.IntRange(2, 4), default=2, show_default=True)
@click.option("--bot", type=click.Choice(list(BOTS)), default="hunter", show_default=True)
@output_option
def play(seed: str, players: int, bot: str, output: str | None) -> None:
    """Let bots play a whole game, and write its replay."""
    if seed.encode(errors="replace").decode() != seed:
        raise click.BadParameter("it is not Unicode text", param_hint="--seed")
    entrants = [{"name": f"Bot {seat}", "bot": bot} for seat in range(1, players + 1)]
    scenario = strict_json.convert({"seed": seed, "players": entrants}, Scenario)
    write_output(write_records(play_out(scenario).records()), output)
