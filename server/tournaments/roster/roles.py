"""Which of a header's columns to read. A title suggests a role, and the values under it must agree."""

import re
from collections.abc import Sequence

from server.tournaments.roster import looks
from server.tournaments.roster.cells import Row, values_in
from server.tournaments.roster.headers import (
    NAME_ROLES,
    Role,
    header_roles,
    names_adult,
    names_child,
    title_key,
    title_role,
)
from server.tournaments.roster.public_values import is_year, may_be_public

PUBLIC_ROLES: tuple[Role, ...] = ("group", "club")
LETTER_TITLE = re.compile(
    "(?:литера?|буква)(?:класса)?|(?:class|form)?(?:letter|section|stream)|класс|class|form"
)


def titled_roles(header: Row, body: Sequence[Row]) -> dict[int, Role]:
    columns = [values_in(body, index) for index in range(len(header.cells))]
    lettered = _year_and_letter(header, columns)
    titles = [
        title if index in lettered[:1] or (index not in lettered and _fits(header, title, values)) else ""
        for index, (title, values) in enumerate(zip(header.cells, columns, strict=True))
    ]
    found = header_roles(_with_the_childs_name(titles, columns), known_header=True)
    roles = {index: role for role, index in found.items()}
    if found.get("group") in lettered:
        roles[lettered[1]] = "group"
    return roles


def _fits(header: Row, title: str, values: Sequence[str]) -> bool:
    role = title_role(title)
    if role in PUBLIC_ROLES:
        return may_be_public(role, title, values, header.cells)
    if names_adult(title):
        return False
    return looks.most(values, lambda value: "@" not in value and re.search(r"[^\W\d]|\?\?|\ufffd", value))


def _year_and_letter(header: Row, columns: Sequence[Sequence[str]]) -> tuple[int, ...]:
    """The two columns that hold the "5" and the "А" of one class, if there are such."""
    years, letters = [], []
    for index, (title, values) in enumerate(zip(header.cells, columns, strict=True)):
        if LETTER_TITLE.fullmatch(key := title_key(title)) and looks.most(values, looks.is_letter):
            letters.append(index)
        elif re.match("кл|параллел|class|form|year|grade", key) and title_role(title):
            # A "Grade" may be a mark even beside a class's letter.
            is_sure = not key.startswith("grade") or _fits(header, title, values)
            years += [index] if is_sure and looks.most(values, is_year) else []
    return (years[0], letters[0]) if years and letters else ()


def _are_names(values: Sequence[str]) -> bool:
    """As opposed to the "yes" or "new" that may stand under "Participant"."""
    names = [looks.split_leaving(value)[0] for value in values]
    if looks.most(names, looks.is_full_name):
        return True
    return len(set(names)) * 2 > len(names) and looks.most(
        names, lambda name: looks.is_name(name) and name[0].isupper()
    )


def _with_the_childs_name(titles: Sequence[str], columns: Sequence[Sequence[str]]) -> list[str]:
    """Beside "Child's name", a plain "Name" is that of whoever filled in the form."""
    childs = {
        index: role
        for index, title in enumerate(titles)
        if (role := title_role(title)) in NAME_ROLES and names_child(title) and _are_names(columns[index])
    }
    if not childs:
        return list(titles)
    whole = {"surname", "first_name"} <= set(childs.values()) or any(
        looks.most(columns[index], looks.is_full_name) for index in childs
    )
    # "Surname" and "Child's first name" are two halves of one name.
    replaced = NAME_ROLES if whole else ("name", *childs.values())
    return [
        "" if index not in childs and title_role(title) in replaced else title
        for index, title in enumerate(titles)
    ]
