from typing import get_args

import click
import msgspec
from rich.console import Console
from rich.table import Table
from rich.text import Text

from domain.limits import MAX_ROSTER_BYTES
from projections.language import LANGUAGES, Language, translator
from projections.text_board import plain
from replays.encodings import Encoding
from replays.errors import Unreadable
from server.cli.console import encoding_option, naming, read_bytes
from server.tournaments.roster import Role, Roster, read_roster


def _roles(_context: click.Context, _option: click.Parameter, text: str | None) -> list[Role]:
    try:
        return msgspec.convert(text.split(",") if text else [], list[Role])
    except msgspec.ValidationError:
        raise click.BadParameter(f"each must be one of {', '.join(get_args(Role))}") from None


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print the reading as JSON.")
@click.option("--lang", type=click.Choice(LANGUAGES), default="en", help="The language of the notes.")
@click.option("--sheet", metavar="NAME", help="Read this sheet of a workbook.")
@click.option(
    "--columns", callback=_roles, metavar="ROLE,…", help="What the columns hold: unused,name,group."
)
@encoding_option
def roster(
    file: str,
    as_json: bool,
    lang: Language,
    sheet: str | None,
    columns: list[Role],
    encoding: Encoding | None,
) -> None:
    """Show how a class list (text, CSV, XLSX, XLS, ODS, DOCX or ODT) is read."""
    with naming(file):
        try:
            reading = read_roster(read_bytes(file, MAX_ROSTER_BYTES), lang, sheet, columns, encoding)
        except Unreadable as error:
            raise Unreadable(error.say(lang)) from None
    if as_json:
        click.echo(msgspec.json.encode(reading))
    else:
        _print(reading, lang)


def _print(reading: Roster, language: Language) -> None:
    _ = translator(language, "server.tournaments.roster")
    table = Table(_("Row"), _("Name"), _("Class or group"), _("Club"), _("Nickname"), box=None)
    for column in table.columns:
        column.overflow = "fold"
    for player in reading.players:
        cells = (str(player.row), player.name, player.group, player.club, player.nickname or "")
        table.add_row(*(Text(plain(cell)) for cell in cells))
    Console().print(table)
    click.echo(_.ngettext("{n} player", "{n} players", len(reading.players)))
    public = {value for each in reading.players for value in (each.group, each.club, each.nickname) if value}
    if public:
        click.echo(_("Public for good: {values}", values=plain(", ".join(sorted(public)))))
    for note in reading.notes:
        click.echo(f"! {plain(note.message)}")
