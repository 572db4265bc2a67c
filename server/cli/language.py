"""Apart from console.py, so that a command with no language need not load the catalogues."""

import click

from projections.language import LANGUAGES

language_option = click.option(
    "--lang", "language", type=click.Choice(LANGUAGES, case_sensitive=False), default="en", show_default=True
)
