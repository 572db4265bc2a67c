import click

from projections.language import LANGUAGES, Language
from replays.encodings import Encoding
from replays.files import read_records, write_records
from replays.game_file import is_scoresheet
from replays.game_records import event_of
from replays.recording import Recording
from replays.scoresheet import SheetError, read_scoresheet, write_scoresheet
from replays.scoresheet.decoding import guessed_encoding, sheet_text
from replays.scoresheet.lacking import why_unfinished
from replays.scoresheet.parser import language_of_sheet
from replays.verify import verify
from server.cli.console import (
    complain,
    encoding_option,
    game_option,
    naming,
    one_game,
    output_option,
    read_file_or_archive,
    write_output,
)


@click.command()
@click.argument("file")
@click.option(
    "--to",
    "target",
    type=click.Choice(["scoresheet", "replay"]),
    help="What to write; by default, the one that FILE is not.",
)
@click.option("--lang", type=click.Choice(LANGUAGES), help="Of the output; by default a sheet's own, or en.")
@output_option
@encoding_option
@game_option
def scoresheet(
    file: str,
    target: str | None,
    lang: Language | None,
    output: str | None,
    encoding: Encoding | None,
    game: str | None,
) -> None:
    """Turn a scoresheet into a replay, or a replay into a scoresheet."""
    with naming(file):
        content = one_game(read_file_or_archive(file), game)
        if is_scoresheet(content):
            text = sheet_text(content, encoding)
            if not encoding and (guess := guessed_encoding(content)):
                complain(f"the encoding was taken to be {guess}; if the names look wrong, give --encoding")
            lang = lang or language_of_sheet(text)
            played = _played(text, lang)
            records, events, target = played.records(), played.events, target or "replay"
        else:
            records = read_records(content)
            verify(records)
            events = [event_of(record) for record in records]
    if target == "replay":
        write_output(write_records(records), output)
    else:
        write_output(write_scoresheet(events, lang or "en").encode(), output)


def _played(text: str, lang: Language) -> Recording:
    try:
        game = read_scoresheet(text)
    except SheetError as error:
        error.language = lang
        raise
    if not game.state.over:
        complain(why_unfinished(game)(lang))
    return game
