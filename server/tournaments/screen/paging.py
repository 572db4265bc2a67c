from collections.abc import Callable, Sequence
from typing import TypeVar

from server.tournaments.screen.schemas import Page

Item = TypeVar("Item")
Line = TypeVar("Line")


def page_of(
    items: Sequence[Item],
    start: int,
    size: int,
    line: Callable[[Item], Line],
    wanted: Callable[[Item], object] | None = None,
) -> Page[Line]:
    """Only the items of this page are made into lines."""
    found = items if wanted is None else list(filter(wanted, items))
    if start >= len(found):
        start = max(0, len(found) - 1) // size * size
    return Page(list(map(line, found[start : start + size])), start, size, len(found), len(items))
