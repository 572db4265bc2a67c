from collections.abc import Iterator, Sequence

import click
import msgspec

from domain.cards import Program
from projections.language import Language, translator
from projections.text_board import plain
from projections.vocabulary import Words
from replays.encodings import Encoding
from replays.record import Record
from replays.verify import verify
from server.cli.console import complain, encoding_option, game_option, naming, read_replay
from server.cli.language import language_option
from server.viewer.review import Review, review_of
from server.viewer.review.words import in_hundred, told


@click.command()
@click.argument("file")
@language_option
@click.option("--json", "as_json", is_flag=True, help="Print the review as JSON.")
@encoding_option
@game_option
def review(file: str, language: Language, as_json: bool, encoding: Encoding | None, game: str | None) -> None:
    """Show why a game was won: chances, key moments, luck and slips.

    An unfinished game is reviewed as far as it goes.
    """
    records = read_replay(file, encoding, game)
    with naming(file):
        created, state = verify(records)
    if created.origin == "whatif":
        complain(f"{file}: this is a what-if, not a game that was played")
    found = review_of(records)
    if as_json:
        click.echo(msgspec.json.encode(found))
        return
    for line in _lines(found, records, [player.name for player in state.players], language):
        click.echo(plain(line))


def _lines(found: Review, records: Sequence[Record], names: list[str], language: Language) -> Iterator[str]:
    _, words, text = translator(language, __name__), Words(names, language), told(found, names, language)

    def written(program: Program) -> str:
        return " · ".join(map(words.line, program)) or "—"

    yield from text.summary
    if text.swing:
        yield text.swing
    if any(records[point.seq - 1].type == "round_started" for point in found.chances):
        yield from ("", _("Chance to win, in percent"))
        yield from _table(found, records, words, _("Round"), _("End"))
    for moment, said in zip(found.moments, text.moments, strict=True):
        yield from ("", f"{said.title} (seq {moment.seq})", f"  {said.text}")
        yield "  " + _("Played: {program}", program=written(moment.played))
        if moment.better:
            yield "  " + _("Better: {program}", program=written(moment.better))
    if text.slips:
        yield from ("", _("Slips"), *[f"  {slip}" for slip in text.slips])


def _table(found: Review, records: Sequence[Record], words: Words, heading: str, end: str) -> Iterator[str]:
    """A column for the start of each round, and one for the end."""
    columns = [[heading, *map(words.player, range(1, len(found.luck) + 1))]]
    for point in found.chances:
        record = records[point.seq - 1]
        if record.type in ("round_started", "game_ended"):
            title = msgspec.json.decode(record.data).get("round", end)
            columns.append([str(title), *[str(in_hundred(chance)) for chance in point.chances]])
    width = max(map(len, columns[0]))
    for label, *cells in zip(*columns, strict=True):
        yield f"  {label:<{width}}" + "".join(f"{cell:>6}" for cell in cells)
