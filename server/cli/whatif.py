import click
import msgspec

from domain.refusal import Refusal
from projections.language import Language
from replays import strict_json
from replays.encodings import Encoding
from replays.errors import Unreadable
from replays.files import write_records
from replays.scenario_file import read_command
from replays.verify import verify
from replays.whatif import Replacement, read_options, what_if
from replays.whatif_report import as_lines, compare
from server.cli.console import encoding_option, game_option, naming, read_replay, write_output
from server.cli.language import language_option
from server.cli.rules_option import chosen_rules, options_option, rules_option


@click.command()
@click.argument("file")
@rules_option
@options_option
@click.option("--seq", type=click.IntRange(min=1), metavar="N", help="The command to replace.")
@click.option("--command", metavar="JSON", help='What its seat says instead, such as {"type": "pass"}.')
@language_option
@click.option("--json", "as_json", is_flag=True, help="Print the comparison as JSON.")
@click.option(
    "-o", "--output", metavar="FILE", help="Also write the other game, as a replay marked `whatif`."
)
@encoding_option
@game_option
def whatif(
    file: str,
    rules: str | None,
    settings: tuple[str, ...],
    seq: int | None,
    command: str | None,
    language: Language,
    as_json: bool,
    output: str | None,
    encoding: Encoding | None,
    game: str | None,
) -> None:
    """Play a game again with other rules, an option changed or a command replaced.

    It shows where the two games part, both boards, and both results,
    or the first later command that is no longer legal.
    """
    with naming("--option"):
        options = read_options(settings)
    whole_set = chosen_rules(rules, settings) if rules else None
    replacement = _replacement(seq, command)
    records = read_replay(file, encoding, game)
    with naming(file):
        verify(records)
    try:
        other = what_if(records, options, replacement, whole_set)
    except Refusal as refusal:
        if replacement:
            raise
        raise click.BadParameter(str(refusal), param_hint="--rules" if rules else "--option") from None

    if output:
        write_output(write_records(other.game.records()), output)
    comparison = compare(records, other, language)
    shown = msgspec.json.encode(comparison) if as_json else "\n".join(as_lines(comparison, language))
    click.echo(shown, err=output == "-")


def _replacement(seq: int | None, command: str | None) -> Replacement | None:
    if seq is None and command is None:
        return None
    if seq is None or command is None:
        raise Unreadable("to replace a command, give both --seq and --command")
    with naming("--command"):
        return Replacement(seq, read_command(strict_json.parse(command)))
