import click

from projections.language import LANGUAGES, Language
from replays.encodings import Encoding
from server.cli.console import (
    FAILED,
    complain,
    encoding_option,
    game_option,
    naming,
    output_option,
    read_replay,
    write_output,
)
from server.cli.language import system_language
from server.viewer.export import export_page
from server.viewer.prepared_replay import ReplayInput, prepare
from server.viewer.shown_review import drawn_review, shown_review


@click.command()
@click.argument("file")
@click.option("--html", is_flag=True, help="Write one page that plays from disk, with no server.")
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES),
    default=system_language,
    help="The page's language; by default this computer's.",
)
@output_option
@encoding_option
@game_option
def export(
    file: str, html: bool, lang: Language, output: str | None, encoding: Encoding | None, game: str | None
) -> None:
    """Write a replay as a page to take home.

    A replay that fails the check is written as far as it is sound and marked so, with exit status 1.
    """
    if not html:
        raise click.UsageError("say what to write: --html")
    replay = ReplayInput(read_replay(file, encoding, game))
    with naming(file):
        prepared = prepare(replay, lang)
    names, sound = prepared.heading.names, not prepared.heading.failure
    review = shown_review(drawn_review(replay.records), names, lang) if sound else None
    write_output(export_page(replay, prepared, lang, review).encode(), output)
    if prepared.heading.failure:
        complain(f"{file}: {prepared.heading.failure}; the page stops there and says so")
        raise SystemExit(FAILED)
