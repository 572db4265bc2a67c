"""Says which columns were not read and why, and asks where the choice may be wrong."""

from projections.language import N_
from server.tournaments.roster import looks
from server.tournaments.roster.cells import mostly, values_in
from server.tournaments.roster.columns import Table
from server.tournaments.roster.headers import NAME_ROLES, names_adult, names_child, title_role
from server.tournaments.roster.notes import Notes
from server.tournaments.roster.public_values import may_be_public
from server.tournaments.roster.remarks import is_written_as_name
from server.tournaments.roster.roles import PUBLIC_ROLES


def review_columns(table: Table, columns_chosen: bool, notes: Notes) -> None:
    if not columns_chosen:
        _ask_whose_names(table, notes)
        _note_unread(table, notes)
    _note_dates(table, notes)


def _note_unread(table: Table, notes: Notes) -> None:
    columns, header, body, has_header = table.columns, table.header, table.rows, not table.guessed
    filled = [column for column in columns if column.title]
    names = " + ".join(column.letter for column in columns if column.role in NAME_ROLES)
    if names and not has_header and len(filled) > 1:
        message = N_("No header says where the names are, so they were taken from column {columns}.")
        notes.add("no_header", message, columns=names)
    for index, column in enumerate(columns):
        if column.role != "unused" or not (values := values_in(body, index)):
            continue
        role = title_role(column.title) if header else None
        if header and role in PUBLIC_ROLES and not may_be_public(role, column.title, values, header.cells):
            message = N_(
                "Column {letter}, “{title}”, was not read: it holds values such as “{text}”. "
                "If these are classes or clubs, and anyone may see them, choose the column yourself."
            )
            notes.add("not_public", message, letter=column.letter, title=column.title, text=values[0])
        elif has_header and role:
            message = N_("Column {letter}, “{title}”, was not read: another is used in its place.")
            notes.add("rival_column", message, letter=column.letter, title=column.title)
        elif mostly(body, index, looks.class_in if has_header else looks.is_full_name):
            message = N_(
                "Column {letter}, “{title}”, was not read, though it seems to hold names or classes."
            )
            notes.add("unread_column", message, letter=column.letter, title=column.title)


def _ask_whose_names(table: Table, notes: Notes) -> None:
    """Unless a title says that they are the children's, names beside other names may be the adults'."""
    read = [column for column in table.columns if column.role in NAME_ROLES]
    if not read or (table.header and all(names_child(column.title) for column in read)):
        return
    taken = {
        word
        for column in read
        for value in values_in(table.rows, table.columns.index(column))
        for word in value.split()
    }
    has_rival = any(
        column.role == "unused"
        and (not table.header or title_role(column.title) in NAME_ROLES or names_child(column.title))
        and not names_adult(column.title)
        and mostly(
            table.rows, index, lambda text: is_written_as_name(text) and not set(text.split()) <= taken
        )
        for index, column in enumerate(table.columns)
    )
    if has_rival or (table.header and names_adult(read[0].title)):
        message = N_(
            "Are the names in column {letter}, “{title}”, the children's? If not, choose another column."
        )
        notes.add("whose_names", message, letter=read[0].letter, title=read[0].title)


def _note_dates(table: Table, notes: Notes) -> None:
    for index, column in enumerate(table.columns):
        of_groups = "group" in (column.role, title_role(column.title))
        if of_groups and (dated := [row for row in table.rows if looks.is_date(row.cell(index))]):
            message = N_(
                "The class or group “{text}” is a date: Excel makes one of a value such as 10-12 "
                "(rows: {rows})."
            )
            notes.add("group_is_date", message, [row.number for row in dated], text=dated[0].cell(index))
