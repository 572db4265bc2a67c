"""docs/limits.md lists each limit of the code once, with the same figures."""

import re
from pathlib import Path

from domain import limits

PAGE = Path(__file__).parents[1] / "docs" / "limits.md"
UNITS = {"KiB": 2**10, "MiB": 2**20, "GiB": 2**30, "minute": 60, "hour": 3600, "day": 24 * 3600}


def figures_in(text):
    found = re.findall(rf"(\d[\d,]*(?:\.\d+)?) ?({'|'.join(UNITS)})?", text)
    return [float(number.replace(",", "")) * UNITS.get(unit, 1) for number, unit in found]


def figures_of(name, value):
    if isinstance(value, tuple):
        return [part for part in value if not isinstance(part, str)]
    return [value / 1000 if name.endswith("_MS") else value]


def test_the_page_and_the_code_agree():
    rows = re.findall(r"^\|[^|]+\|([^|]+)\|[^|]+\| `(\w+)` \|$", PAGE.read_text("utf-8"), re.MULTILINE)
    in_code = {name: value for name, value in vars(limits).items() if re.fullmatch("[A-Z][A-Z_]+", name)}
    assert sorted(name for _, name in rows) == sorted(in_code)
    assert {name: figures_in(text) for text, name in rows} == {
        name: figures_of(name, value) for name, value in in_code.items()
    }
