"""`--rules` and `--option`, for every command that plays games or plays them again."""

from collections.abc import Iterable

import click

from domain.club_rules import SHIPPED, STANDARD, ClubRules
from domain.limits import MAX_RULES_BYTES
from replays.rules_file import playable, read_rules
from replays.whatif import read_options
from server.cli.console import naming, read_bytes

rules_option = click.option(
    "--rules", metavar="RULES", help=f"A set of rules: {', '.join(SHIPPED)}, or a JSON file."
)
options_option = click.option(
    "--option",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    help="Such as head_on=swap. It overrides the set's.",
)


def chosen_rules(rules: str | None, settings: Iterable[str] = ()) -> ClubRules:
    """The set that `--rules` names, or the standard one, with each `--option` laid over it."""
    with naming("--option"):
        options = read_options(settings)
    if rules is None or rules in SHIPPED:
        chosen = STANDARD if rules is None else SHIPPED[rules]
    else:
        with naming(f"--rules takes {', '.join(SHIPPED)} or a file. {rules}"):
            chosen = read_rules(read_bytes(rules, MAX_RULES_BYTES))
    return playable(chosen.with_options(options))
