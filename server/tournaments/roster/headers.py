"""What a column's title says that it holds, in Russian or English."""

import re
from collections.abc import Sequence
from typing import Literal

Role = Literal["name", "surname", "first_name", "patronymic", "nickname", "group", "club", "unused"]
NAME_ROLES: tuple[Role, ...] = ("name", "surname", "first_name", "patronymic")
LONGEST_TITLE = 80

_WHO = (
    "(?:участник|участниц|ученик|учениц|учащ|обучающ|игрок|ребен|студент|спортсмен|воспитанник|слушател)"
    "(?:а|у|и|ы|ок|ка|ов|ийся|егося|иеся|ихся|ь|я)?|(?:player|student|pupil|participant|child|member)s?"
)
_FULL = "(?:полностью|полное|full)"
# Titles are matched whole and without spaces or signs. Of two columns with one role, the earlier line wins.
_TITLES: tuple[tuple[Role, str], ...] = (
    (
        "name",
        f"(?:{_WHO})?(?:фио?|фамилияи?(?:имя(?:и?отчество)?|инициалы|ио)|имяи?фамилия)(?:{_WHO})?{_FULL}?",
    ),
    ("name", f"(?:{_WHO})?(?:{_FULL}(?:имя|name)|nameandsurname|namesurname|surname(?:first)?name|fio)"),
    ("name", f"(?:список)?(?:{_WHO})|списоккласса|(?:first|last)(?:name)?(?:and)?(?:last|first)name"),
    ("name", "как(?:тебя|вас)зовут"),
    ("surname", f"(?:{_WHO})?(?:фамили[яи]|фам|surnames?|last(?:name)?|familyname|secondname)(?:{_WHO})?"),
    ("first_name", f"(?:{_WHO})?(?:first(?:name)?|givennames?|forenames?)"),
    ("first_name", f"(?:{_WHO})?(?:имя|имена|names?(?:of)?)(?:{_WHO})?"),
    ("patronymic", f"(?:отчество|patronymic|middlename)(?:{_WHO})?"),
    ("nickname", "ник|никнейм|псевдоним|прозвище|nick|nickname|alias"),
    ("group", "возрастнаягруппа|(?:возрастная)?категория|agegroup|(?:age)?category|division"),
    ("group", "класс(?:обучения|группа)?|кл|class|form|grade|year(?:group)?"),
    ("group", "(?:вкакомклассе|изкакогокласса|(?:what|which)(?:class|grade))(?:ты|вы|areyou).*"),
    ("group", "группа|отряд|параллель|group"),
    ("group", "возраст|age"),
    ("club", "клуб|команда|кружок|club|team"),
    ("club", "(?:название|номер)?школ[аы]|клубшкола|школаклуб|school(?:name)?|оу|оо|учебноезаведение"),
    ("club", "(?:вкакойшколе|изкакойшколы|(?:what|which)school)(?:ты|вы|areyou|doyou).*"),
    ("club", "(?:образовательн(?:ая|ое))?(?:организация|учреждение)|organi[sz]ation"),
)
_PATTERNS = [(role, re.compile(pattern)) for role, pattern in _TITLES]
_NOT_IN_A_TITLE = re.compile(r"[\d;|\t]")
_FORM_QUESTION = re.compile("^(?:whatis|укажите|введите)?(?:your|ваш[аеи]?|тво[йея])?")
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")


def title_meaning(title: str) -> tuple[int, Role] | None:
    """The title's rank among those of its role, and the role."""
    if len(title) > LONGEST_TITLE or _NOT_IN_A_TITLE.search(_ASIDE.sub("", title)):
        return None
    letters = "".join(filter(str.isalpha, _ASIDE.sub("", title).lower())).replace("ё", "е")
    letters = _FORM_QUESTION.sub("", letters)
    matches = ((rank, role) for rank, (role, pattern) in enumerate(_PATTERNS) if pattern.fullmatch(letters))
    return next(matches, None)


def header_roles(cells: Sequence[str]) -> dict[Role, int]:
    """The column for each role; empty unless this row is a header."""
    meanings = sorted(
        (meaning, index) for index, cell in enumerate(cells) if (meaning := title_meaning(cell))
    )
    roles: dict[Role, int] = {}
    for (_rank, role), index in meanings:
        roles.setdefault(role, index)
    if not roles.keys() & set(NAME_ROLES):
        # "Who plays; Class" is a header, but "Class; 5А" is a part of a title.
        all_words = sum(map(bool, cells)) > 1 and not re.search(r"\d", "".join(cells))
        # "Nick; Jones" is a child.
        return roles if all_words and roles.keys() != {"nickname"} else {}
    if "surname" in roles and "first_name" in roles:
        roles.pop("name", None)
    elif "name" in roles:
        roles = {role: index for role, index in roles.items() if role not in ("surname", "first_name")}
    elif "first_name" in roles and "surname" not in roles:
        roles["name"] = roles.pop("first_name")
    return roles
