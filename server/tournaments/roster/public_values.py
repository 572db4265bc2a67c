"""A class and a club are public for good, so a list gives one only where it plainly is one."""

import re
from collections.abc import Sequence

from server.tournaments.roster import looks
from server.tournaments.roster.headers import Role, title_key

LAST_SCHOOL_YEAR = 13

_PRIVATE = re.compile(
    r"(?<![^\W\d])(?:овз|зпр|тнр|аооп|пмпк|кдн|пдн|пнд|вшу|тжс|сво)\b"
    r"|\b(?:опек|сирот|инвалид|многодет|малоимущ|малообесп"
    r"|льгот|неполн\w+ сем|приемн\w+ сем|коррекц|надомн|на дому|детск\w+ дом|детдом|приют|диагноз|здоровь"
    r"|диспансер|реабилит|соцзащ|питани|бежен|мигрант|второгод|на учете|[ivx]+ вида)"
    r"|\b(?:sen|send|fsm|eal|ell|esl|iep|ehcp|adhd|asd|camhs|pupil premium|special (?:needs|ed\w*|school)"
    r"|social (?:care|work\w*|services)|safeguarding|foster care|looked after|in care|disab\w+|dyslex\w+"
    r"|autis\w+|medical|allerg\w+|free (?:school )?(?:meals?|lunch)|refugee|low income|remedial)\b"
)
_ASSESSMENT = re.compile(
    r"score|\bmarks?\b|\bpoints\b|\bmax|feedback|submi|\btest|quiz|exam|assignment|result|оценк|балл|%",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?:y|yr ?)?(\d{1,2})(st|nd|rd|th|-?й)?(?: grade)?", re.IGNORECASE)
_AGE_GROUP = re.compile(
    r"(?:(?:до|от|старше|младше|under|over|ages?|u|[мдbg])[ -]?\d\d?|\d\d? ?(?:[-–—]|to) ?\d\d?|\d\d?\+"
    r"|\d\d?(?= ?(?:лет|год|year)))(?: до \d\d?)?s?(?: ?(?:лет|года?|years?(?: old)?|кл(?:\.|асс\w*)?))?"
    r"|(?:младш|старш)\w+(?: группа)?|юниоры|взрослые|дошкольник\w*|(?:junior|senior|adult|infant)s?"
    r"|k|reception|kindergarten",
    re.IGNORECASE,
)
_MARK = re.compile(
    r"[\d.,/ ]+%?|[a-f][-+*]|да|нет|yes|no|true|false|(?:не ?)?зач[её]т|pass|fail", re.IGNORECASE
)
_CONTACT = re.compile(r"@|\d{7}|\d{3}[ -]\d\d[ -]?\d\d")
_ASIDE = re.compile(r" ?[(,;].*| [-–—] .*")
# Titles that also stand over marks, health groups, benefits and clinics.
_LOOSE_TITLE = re.compile(
    "grades?|групп[аы]|groups?|категори[яи]|categor(?:y|ies)|divisions?|years?|возраст|age"
    "|организация|учреждение|organi[sz]ation"
)


def is_private(text: str) -> bool:
    """It tells of a child's health, family or birthday, or how to reach them."""
    folded = text.lower().replace("ё", "е")
    return bool(_PRIVATE.search(folded) or _CONTACT.search(text)) or looks.is_date(text)


def is_year(text: str) -> bool:
    found = _YEAR.fullmatch(text)
    return found is not None and int(found[1]) <= LAST_SCHOOL_YEAR


def is_plain_group(text: str) -> bool:
    """It reads as a class or an age group under any title. A bare number does not."""
    if label := looks.class_in(text):
        return label[0] in "Uu" or is_year(re.sub(r"\D", "", label))
    return bool(_AGE_GROUP.fullmatch(text)) or (is_year(text) and not text.isdecimal())


def without_aside(group: str) -> str:
    """The "5А" of "5А (на дому)"."""
    for start in (_ASIDE.sub("", group), group.partition(" ")[0] if is_private(group) else ""):
        if is_plain_group(start) or is_year(start):
            return start
    return group


def may_be_public(role: Role, title: str, values: Sequence[str], other_titles: Sequence[str]) -> bool:
    """Whether a column holds what its title suggests. `title` is empty in a list without a header."""
    values = [without_aside(value) for value in values] if role == "group" else values
    if is_private(title) or _ASSESSMENT.search(title) or not looks.most(values, lambda v: not is_private(v)):
        return False
    key = title_key(title)
    loose = not title or _LOOSE_TITLE.fullmatch(key)
    if role == "club":
        if loose:
            return looks.most(values, looks.is_club)
        numbered_schools = re.search("школ|school|^о[оу]$", key)
        return looks.most(values, lambda v: not _MARK.fullmatch(v) or (numbered_schools and v.isdecimal()))
    if not loose:
        return looks.most(values, lambda value: is_year(value) or not _MARK.fullmatch(value))
    if key.startswith("grade") and any(map(_ASSESSMENT.search, other_titles)):
        return False
    if key in ("возраст", "age"):
        return looks.most(values, lambda value: is_plain_group(value) or re.fullmatch(r"\d\d?", value))
    # Marks differ from child to child, and one class's grade does not.
    one_grade = key.startswith("grade") and len(values) > 2 and len(set(values)) == 1
    of_years = key.startswith("year") or one_grade
    return looks.most(values, lambda value: is_plain_group(value) or (of_years and is_year(value)))
