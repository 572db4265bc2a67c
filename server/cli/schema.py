import json

import click

from replays.schema import record_schema
from server.cli.console import output_option, write_output


@click.command()
@output_option
def schema(output: str | None) -> None:
    """Print the JSON Schema of a replay's lines."""
    write_output(json.dumps(record_schema(), indent=1).encode() + b"\n", output)
