"""What a piece of text looks like: a name, a class, a school, or a line that is no player."""

import re
from collections.abc import Callable, Sequence

_CLASS = re.compile(
    r"(?:(?:класс|class|form|grade|year):?\s*)?(\d{1,2}\s*-?\s*[\"«'“]?[^\W\d_][\"»'”]?|U\d{1,2})(?:\s*кл(?:асс|\.)?)?"
    r"|(?:класс|class|form|grade|year):?\s*(\d{1,2})|(\d{1,2})\s*класс",
    re.IGNORECASE,
)
_CLUB = re.compile(
    r"\b(школа|лицей|гимназия|сош|[мг][бак]?оу|клуб|school|club|academy|college)\b", re.IGNORECASE
)
_NAME = re.compile(r"[^\W\d_]+(?:[ .,'’-]{1,2}[^\W\d_]+){0,5}\.?")
_NUMBERING = re.compile(r"(?:№\s*)?\d{1,4}\s*[.)]\s*(?=[^\W\d_])|\d{1,4}\s+(?=[^\W\d_]{2})|[•·*–—-]\s+")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d[./]\d\d[./]\d{4}|\d\d?[.-][^\W\d_]{3}")
_PATRONYMIC = re.compile(r"\w+(?:вич|вна|ична|ьич)", re.IGNORECASE)
_LEFT = re.compile(
    r"(?<!не )\b(?:выбыла?|выбывш(?:ий|ая)|отчислена?|withdrawn|left school)\b"
    r"|\b(?:перев[её]дена?|transferred)\b(?! из | from | in\b)"
    r"|(?:(?<=[(\[])|(?<=[-–—] ))left\b(?!-| hand)|^left(?= \d| on )",
    re.IGNORECASE,
)
_LATIN_TWINS = str.maketrans("aeopcyxkmthbё", "аеорсухкмтнве")


def most(values: Sequence[str], test: Callable[[str], object]) -> bool:
    return sum(bool(test(value)) for value in values) * 2 > len(values)


def class_in(text: str) -> str | None:
    """The "5А" of "5А", "5А класс" or "Class 5А"."""
    found = _CLASS.fullmatch(text.rstrip(":"))
    return next(filter(None, found.groups())) if found else None


def is_club(text: str) -> bool:
    return bool(_CLUB.search(text))


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def is_letter(text: str) -> bool:
    return len(letter := text.strip("\"«»'“”")) == 1 and letter.isalpha()


def is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(unnumbered(text)))


def is_full_name(text: str) -> bool:
    return " " in unnumbered(text) and is_name(text)


def is_patronymic(text: str) -> bool:
    return bool(_PATRONYMIC.fullmatch(text))


def split_leaving(text: str) -> tuple[str, str]:
    """A name, and what is written with it about leaving: "Седых Лев" and "выбыл 12.10"."""
    found = _LEFT.search(text)
    if not found:
        return text, ""
    before = text[: found.start()].rstrip(" ,;([–—-")
    after = text[found.end() :].lstrip(" ,;:)]–—-")
    if any(map(str.isalpha, before)):
        # In "Седых (выбыл) Лев", the name goes on after the bracket.
        mark, *rest = re.split(r"[)\]]", text[found.start() :], maxsplit=1)
        return " ".join([before, *"".join(rest).split()]), mark
    return (after, found[0]) if is_full_name(after) and after[0].isupper() else ("", text)


def is_cyrillic(text: str) -> bool:
    return bool(re.search("[\u0400-\u04ff]", text))


def mixes_alphabets(text: str) -> bool:
    return bool(re.search("[a-z][а-яё]|[а-яё][a-z]", text, re.IGNORECASE))


def unnumbered(text: str) -> str:
    found = _NUMBERING.match(text)
    return text[found.end() :] if found else text


def words_of(text: str) -> list[str]:
    """For comparing: without case, signs, or the difference between letters that look the same."""
    return re.findall(r"[^\W_]+", text.casefold().translate(_LATIN_TWINS))


def label_key(label: str) -> str:
    """The same for all spellings of one class or club."""
    # In a class, a Latin B is the second letter, and a Cyrillic В the third.
    if class_name := class_in(label):
        return "".join(words_of(class_name.lower().replace("b", "bb")))
    # "10+" and "10" are different age groups.
    return " ".join(words_of(label) + re.findall("[+<>]", label)) or label
