import re
from collections import defaultdict
from functools import cache

import pytest
from babel.messages.extract import extract_from_file

from projections.language import (
    PACKAGES,
    PLACEHOLDER,
    ROOT,
    Translator,
    belongs_to,
    catalogues,
    message_key,
    translator,
)

KEYWORDS = {"_": None, "N_": None, "gettext": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
EXTRACTORS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
OPTIONS = {"silent": "false", "jsx": False, "template_string": True, "parse_template_string": True}


@cache
def messages_in_use():
    """(module, key, English forms) of each message in the Python, Jinja and JavaScript."""
    found = set()
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*")):
        if path.suffix not in EXTRACTORS:
            continue
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for _, message, _, context in extract_from_file(EXTRACTORS[path.suffix], path, KEYWORDS, (), OPTIONS):
            forms = (message,) if isinstance(message, str) else tuple(message)
            found.add((module, message_key(forms[0], context), forms))
    return sorted(found)


def fault_of(module, key, english):
    russian = translator("ru", module).catalogue.get(key)
    if russian is None:
        return "no Russian"
    if len(russian) != (3 if len(english) == 2 else 1):
        return "wrong number of plural forms"
    wanted = set(PLACEHOLDER.findall(english[-1]))
    if any(set(PLACEHOLDER.findall(form)) != wanted for form in russian):
        return "placeholders differ"
    if any(form in english and re.search("[a-z]{4}", PLACEHOLDER.sub("", form)) for form in russian):
        return "left in English"
    holders = {area: texts[key] for area, texts in catalogues().items() if key in texts}
    if len(set(holders.values())) > 1 and not any(belongs_to(module, area) for area in holders):
        return "other areas disagree, so it needs its own translation"
    return None


def test_every_message_has_its_russian():
    faults = defaultdict(list)
    for module, key, english in messages_in_use():
        if fault := fault_of(module, key, english):
            faults[module].append(f"  {fault}: {key!r}")
    assert not faults, "\n".join(f"{module}\n" + "\n".join(lines) for module, lines in faults.items())


def test_no_catalogue_keeps_a_message_that_nothing_uses():
    used = {key for _, key, _ in messages_in_use()}
    unused = [f"{area}: {key!r}" for area, texts in catalogues().items() for key in texts if key not in used]
    assert not unused, "\n".join(unused)


@pytest.mark.parametrize(
    ("n", "text"),
    [(0, "0 карт"), (1, "1 карта"), (2, "2 карты"), (5, "5 карт"), (11, "11 карт"), (21, "21 карта")],
)
def test_russian_plurals(n, text):
    russian = Translator("ru", {"{n} card": ("{n} карта", "{n} карты", "{n} карт")})
    assert russian.ngettext("{n} card", "{n} cards", n) == text


def test_english_plurals():
    texts = [translator("en").ngettext("{n} card", "{n} cards", n) for n in (1, 21)]
    assert texts == ["1 card", "21 cards"]


def test_a_name_that_looks_like_a_placeholder_stays_text():
    assert translator("en")("{a} and {b}", a="{b}", b="Otter") == "{b} and Otter"
