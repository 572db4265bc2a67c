import re

from domain.geometry import Place

# As `domain.geometry.written` puts a place, in every language.
_WRITTEN = re.compile(r"\[(-?[0-9]{1,9}), (-?[0-9]{1,9})\]")


def tiles_named(*sentences: str) -> list[Place]:
    return list(dict.fromkeys((int(x), int(y)) for each in sentences for x, y in _WRITTEN.findall(each)))
