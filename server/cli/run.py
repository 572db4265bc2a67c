import click

from replays.files import write_records
from replays.scenario_file import read_scenario_file, run_scenario
from server.cli.console import naming, output_option, read_bytes, write_output


@click.command()
@click.argument("file", metavar="SCENARIO")
@output_option
def run(file: str, output: str | None) -> None:
    """Play a scenario's commands, and write the replay."""
    with naming(file):
        scenario, commands = read_scenario_file(read_bytes(file))
    write_output(write_records(run_scenario(scenario, commands).records()), output)
