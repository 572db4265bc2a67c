"""From a file's bytes to its players. The page and `parobots roster` both come here."""

from collections.abc import Sequence

from msgspec import Struct

from domain.limits import MAX_ROSTER_BYTES
from projections.language import N_, Language, translator
from projections.phrases import Phrases
from replays.encodings import Encoding
from replays.errors import Unreadable
from server.tournaments.roster.cells import Row
from server.tournaments.roster.column_doubts import review_columns
from server.tournaments.roster.columns import Column, find_table, header_position
from server.tournaments.roster.delimited import rows_of_text
from server.tournaments.roster.documents import TABLE_MARKUP, document_markup, rows_of_markup
from server.tournaments.roster.doubts import review
from server.tournaments.roster.encoding import list_text
from server.tournaments.roster.headers import Role
from server.tournaments.roster.notes import Note, Notes
from server.tournaments.roster.players import Player, players_of
from server.tournaments.roster.side_by_side import one_under_another
from server.tournaments.roster.workbook import is_workbook, sheets_of

_ = Phrases(__name__)

NO_NAMES = _("No names were found. Put one player in each row, under a header such as “Name”.")


class Roster(Struct):
    players: list[Player]
    notes: list[Note]
    columns: list[Column]
    # Of a workbook: the sheet that was read, and all that could be.
    sheet: str | None
    sheets: list[str]


def read_roster(
    content: bytes,
    language: Language = "en",
    sheet: str | None = None,
    roles: Sequence[Role] = (),
    encoding: Encoding | None = None,
) -> Roster:
    """`sheet`, `roles` (one for each column, from A) and a text file's `encoding` overrule the guesses."""
    if len(content) > MAX_ROSTER_BYTES:
        raise Unreadable(
            _(
                "The file is larger than {size} MB. Copy the names alone into a new file.",
                size=MAX_ROSTER_BYTES // 2**20,
            )
        )
    notes = Notes(translator(language, __name__))
    markup = document_markup(content)
    sheets = sheets_of(content) if markup is None and is_workbook(content) else {}
    sheet = _choose_sheet(sheets, sheet, notes) if sheets else None
    if markup is not None:
        rows = rows_of_markup(markup)
    elif is_workbook(content):
        rows = [] if sheet is None else sheets[sheet]
    else:
        text = list_text(content, encoding, notes)
        rows = rows_of_markup(text) if TABLE_MARKUP.match(text) else rows_of_text(text)
    if not rows:
        raise Unreadable(NO_NAMES)
    table = find_table(one_under_another(rows, notes), roles, notes)
    review_columns(table, bool(roles), notes)
    players = players_of(table, notes)
    if not players:
        raise Unreadable(NO_NAMES)
    review(players, bool(roles), notes)
    return Roster(players, notes.all, table.columns, sheet, list(sheets))


def _choose_sheet(sheets: dict[str, list[Row]], wanted: str | None, notes: Notes) -> str:
    if wanted is not None:
        if wanted not in sheets:
            raise Unreadable(
                _(
                    "There is no sheet “{name}” with names. The workbook has: {sheets}.",
                    name=wanted,
                    sheets=", ".join(sheets),
                )
            )
        return wanted
    chosen = max(sheets, key=lambda name: header_position(sheets[name]) is not None)
    if others := [name for name in sheets if name != chosen]:
        message = N_("Only the sheet “{name}” was read. The workbook also has: {sheets}.")
        notes.add("other_sheets", message, name=chosen, sheets=", ".join(others))
    return chosen
