"""Queries about many streams at once, which must not name more values than a database takes."""

from collections.abc import Iterator, Sequence, Sized

from projections.read_models.model import Row, Table
from server.store.base import Store

VALUES_AT_ONCE = 500


def batches(values: Sequence[str]) -> Iterator[Sequence[str]]:
    return (values[start : start + VALUES_AT_ONCE] for start in range(0, len(values), VALUES_AT_ONCE))


def places(values: Sized) -> str:
    """What goes inside `IN (...)`."""
    return ", ".join("?" * len(values))


async def select_among(
    store: Store, table: Table[Row], ids: Sequence[str], where: str = "true", *parameters: object
) -> list[Row]:
    """The rows of the streams with these ids."""
    found: list[Row] = []
    for some in batches(ids):
        clauses = f"WHERE {table.key[0]} IN ({places(some)}) AND {where}"
        found += await store.select(table, clauses, *some, *parameters)
    return found
