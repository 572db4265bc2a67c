"""Leaves out what follows the pupils in one sheet: a list of adults, or another table."""

import re
from collections.abc import Sequence

from projections.language import N_
from server.tournaments.roster import looks
from server.tournaments.roster.cells import Row
from server.tournaments.roster.headers import NAME_ROLES, header_roles, title_key, title_role
from server.tournaments.roster.notes import Notes

_OTHER_PEOPLE = re.compile(
    r"(?:список|сведенияо|listof)?(?:сопровождающ\w+|родител(?:и|ей|ях|ьскийкомитет)|учител(?:я|ей)|педагог(?:и|ов)"
    r"|тренер(?:ы|ов)|руководители|взрослые|жюри|судьи|организаторы|выбывши[ех]|выбыли|отчисленные"
    r"|(?:teaching)?staff|teachers|parents|guardians|adults|coaches|chaperones|volunteers|helpers|judges"
    r"|organi[sz]ers|leavers|withdrawn)(?:лица|ученики|учащиеся|pupils|students|(?:and)?(?:carers|guardians))?"
)
_NAME_WORD = re.compile("name|фи|фам|имя")
_PUPILS = re.compile("мальчики|девочки|boys|girls")


def heads_other_people(row: Row) -> bool:
    return len(set(row.filled)) == 1 and bool(_OTHER_PEOPLE.fullmatch(title_key(row.filled[0])))


def is_header(row: Row, header: Row | None) -> bool:
    """Long lists repeat their header on each page, but a child may be called Child."""
    roles = header_roles(row.cells)
    if not any(role in NAME_ROLES for role in roles):
        return False
    if header is not None and roles == header_roles(header.cells):
        return True
    says_name = any(_NAME_WORD.search(title_key(row.cell(index))) for index in roles.values())
    return says_name or len(roles) > 1 or len(row.filled) == 1


def pupils_rows(header: Row | None, body: Sequence[Row], notes: Notes) -> list[Row]:
    """Without repeated headers and other sections. A class's heading brings the pupils back."""
    kept: list[Row] = []
    sections: list[list[Row]] = []
    inside = False
    for row in body:
        titles = is_header(row, header)
        if titles and header and len(row.filled) > 1:
            if not inside and _is_another_table(row, header, kept):
                sections.append([kept.pop()] if kept and len(kept[-1].filled) == 1 else [])
                inside = True
        elif kept and heads_other_people(row):
            sections.append([])
            inside = True
        elif _heads_pupils(row):
            inside = False
        if inside:
            sections[-1].append(row)
        elif not titles:
            kept.append(row)
    for section in sections:
        message = N_("Another section begins at “{text}”, and was not read (rows: {rows}).")
        notes.add("later_section", message, [row.number for row in section], text=section[0].text)
    return kept


def _heads_pupils(row: Row) -> bool:
    if len(row.filled) > 1:
        return False
    key = title_key(row.text)
    # A lone "Name" under "Staff" is that section's own header.
    names_pupils = title_role(row.text) == "name" and not _NAME_WORD.search(key)
    return bool(looks.class_in(row.text) or _PUPILS.fullmatch(key) or names_pupils)


def _is_another_table(row: Row, header: Row, above: Sequence[Row]) -> bool:
    if not header_roles(row.cells).items() <= header_roles(header.cells).items():
        return True
    public = [index for index, title in enumerate(header.cells) if title_role(title) in ("group", "club")]
    if any(row.cell(index) and not title_role(row.cell(index)) for index in public):
        return True
    has_new_titles = not set(map(title_key, row.filled)) <= set(map(title_key, header.cells))
    heading = above[-1].text if above and len(above[-1].filled) == 1 else ""
    return has_new_titles and bool(heading) and not any(looks.class_in(each.text) for each in above[-4:])
