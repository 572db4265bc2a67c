"""What a column's title says that it holds, in Russian or English."""

import re
from collections.abc import Sequence
from typing import Literal

Role = Literal["name", "surname", "first_name", "patronymic", "nickname", "group", "club", "unused"]
NAME_ROLES: tuple[Role, ...] = ("name", "surname", "first_name", "patronymic")
LONGEST_TITLE = 80

_CHILD = (
    "(?:участник|участниц|ученик|учениц|учащ|обучающ|игрок|ребен|студент|спортсмен|воспитанник|слушател"
    "|школьник)(?:а|у|и|ы|ок|ка|ов|ийся|егося|иеся|ихся|ь|я|ей)?|дет(?:и|ей)|сына(?:или)?дочери"
    "|(?:player|student|pupil|participant|child|children|learner|kid|son(?:or)?daughter)s?"
)
_WHO = f"{_CHILD}|members?"
_ADULT = re.compile(
    r"родител|\bмат(?:ь|ери)\b|\bмам[аы]|\bот(?:ец|ца)\b|\bпап[аы]|опекун|представител|заявител|учител|педагог"
    r"|тренер|руководител|сопровожд|наставник|контакт|parent|mother|father|guardian|carer|teacher|coach"
    r"|tutor|adult|contact",
    re.IGNORECASE,
)
_FULL = "(?:полностью|полное|full)"
# Titles are matched whole and without spaces or signs. Of two columns with one role, the earlier line wins.
_TITLES: tuple[tuple[Role, str], ...] = (
    (
        "name",
        f"(?:{_WHO})?(?:фио?|фамили[яи]и?(?:им(?:я|ена)(?:и?отчество)?|инициалы|ио)|имяи?фамилия)(?:{_WHO})?{_FULL}?",
    ),
    (
        "name",
        f"(?:{_WHO})?(?:{_FULL}(?:имя|names?)|name(?:and)?surname|surname(?:first)?name|fio)(?:(?:of)?(?:{_WHO}))?",
    ),
    ("name", f"(?:список)?(?:{_WHO})|списоккласса|(?:first|last)(?:name)?(?:and)?(?:last|first)name"),
    ("name", f"как(?:тебя|вас)?зовут(?:{_WHO})?"),
    (
        "surname",
        f"(?:{_WHO})?(?:фамили[яи]|фам|surnames?|last(?:names?)?|familynames?|secondname)(?:of)?(?:{_WHO})?",
    ),
    ("first_name", f"(?:{_WHO})?(?:first(?:names?)?|givennames?|forenames?)(?:(?:of)?(?:{_WHO}))?"),
    ("first_name", f"(?:{_WHO})?(?:имя|имена|names?(?:of)?)(?:{_WHO})?"),
    ("patronymic", f"(?:{_WHO})?(?:отчеств[оа]|patronymic|middlenames?)(?:{_WHO})?"),
    ("nickname", "ник|никнейм|псевдоним|прозвище|nick|nicknames?|alias"),
    ("group", "возрастн(?:ая|ые)(?:групп[аы]|категори[яи])|age(?:groups?|category)"),
    ("group", "категори[яи]|categor(?:y|ies)|divisions?"),
    (
        "group",
        f"(?:{_WHO})?(?:классы?(?:обучения|группа|и?(?:литера|буква))?|кл|class(?:es)?|forms?)(?:{_WHO})?",
    ),
    ("group", f"(?:{_WHO})?(?:grades?|gradelevel|years?|yeargroups?)"),
    ("group", "(?:вкакомклассе|изкакогокласса|(?:what|which)(?:class|grade))(?:ты|вы|учится|areyou|is).*"),
    ("group", "групп[аы]|отряды?|параллел[ьи]|groups?"),
    ("group", "возраст|age"),
    ("club", "клубы?|команд[аы]|круж(?:ок|ки)|clubs?|teams?"),
    ("club", "(?:название|номер)?школ[аы]|клубшкола|школаклуб|schools?(?:name)?|оу|оо|учебноезаведение"),
    ("club", "(?:вкакойшколе|изкакойшколы|(?:what|which)school)(?:ты|вы|areyou|doyou).*"),
    ("club", "(?:образовательн(?:ая|ое))?(?:организация|учреждение)|organi[sz]ation"),
)
_PATTERNS = [(role, re.compile(pattern)) for role, pattern in _TITLES]
_NOT_IN_A_TITLE = re.compile(r"[\d;|\t]")
_QUESTION_NUMBER = re.compile(
    r"^(?:(?:№|q|question|вопрос) ?\d{1,2}[.):]?|\d{1,2}(?:\.\d)?[.):])", re.IGNORECASE
)
_FORM_WORDS = re.compile(
    r"\b(?:what is|please|enter|your|the|пожалуйста|укажите|введите|напишите|ваш(?:[аеи]|его|ей)?|тво[йея])\b"
)
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")
_NAMES_CHILD = re.compile(_CHILD)


def _bare(title: str) -> str:
    return _QUESTION_NUMBER.sub("", _ASIDE.sub("", title))


def title_key(title: str) -> str:
    """Its letters alone, less a question's number and its polite words."""
    words = _FORM_WORDS.sub("", _bare(title[:LONGEST_TITLE]).lower().replace("ё", "е"))
    return "".join(filter(str.isalpha, words))


def names_child(title: str) -> bool:
    return bool(_NAMES_CHILD.search(title.lower().replace("ё", "е").replace(" ", ""))) and not names_adult(
        title
    )


def names_adult(title: str) -> bool:
    return bool(_ADULT.search(title))


def _meaning(title: str) -> tuple[int, Role] | None:
    """The title's rank among those of its role, and the role."""
    if len(title) > LONGEST_TITLE or _NOT_IN_A_TITLE.search(_bare(title)):
        return None
    key = title_key(title)
    matches = ((rank, role) for rank, (role, pattern) in enumerate(_PATTERNS) if pattern.fullmatch(key))
    return next(matches, None)


def title_role(title: str) -> Role | None:
    meaning = _meaning(title)
    return meaning[1] if meaning else None


def header_roles(cells: Sequence[str], known_header: bool = False) -> dict[Role, int]:
    """The column for each role; empty unless this row is a header."""
    meanings = sorted((meaning, index) for index, cell in enumerate(cells) if (meaning := _meaning(cell)))
    roles: dict[Role, int] = {}
    for (_rank, role), index in meanings:
        roles.setdefault(role, index)
    if not known_header and not roles.keys() & set(NAME_ROLES):
        # "Who plays; Class" is a header, but "Class; 5А" is a part of a title.
        all_words = sum(map(bool, cells)) > 1 and not re.search(r"\d", "".join(map(_bare, cells)))
        # "Nick; Jones" is a child.
        return roles if all_words and roles.keys() != {"nickname"} else {}
    if "surname" in roles and "first_name" in roles:
        roles.pop("name", None)
    elif "name" in roles:
        roles = {role: index for role, index in roles.items() if role not in ("surname", "first_name")}
    elif "first_name" in roles and "surname" not in roles:
        roles["name"] = roles.pop("first_name")
    return roles
