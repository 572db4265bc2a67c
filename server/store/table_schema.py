"""A read model's tables in SQL."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, get_type_hints

from msgspec import inspect

from projections.read_models import READ_MODELS
from projections.read_models.model import ReadModel, Table
from server.store.base import CannotOpen

# A model's tables are dropped when it is built again, so it must never name one of these.
_THE_STORES_OWN = {
    "records",
    "vault",
    "read_models",
    "changes",
    "processes",
    "parobots_migrations",
    "_sqlite_migrations",
}
_PLAIN: dict[type[inspect.Type], type] = {
    inspect.StrType: str,
    inspect.IntType: int,
    inspect.FloatType: float,
    inspect.BoolType: bool,
}


@cache
def column_types(table: Table[Any]) -> dict[str, type]:
    hints = get_type_hints(table.row) | {table.whole: str}
    return {
        name: _plain(inspect.type_info(hints[name]), f"{table.name}.{name}") for name in table.column_names
    }


def creation(model: ReadModel[Any], sql_types: Mapping[type, str]) -> Iterator[str]:
    """The statements that leave the model's tables new and empty."""
    others = {
        each.name for other in READ_MODELS.values() if other.name != model.name for each in other.tables
    }
    for table in model.tables:
        if not re.fullmatch("[a-z_0-9]+", table.name) or table.name in _THE_STORES_OWN | others:
            raise CannotOpen(f"the read model {model.name} cannot have a table named {table.name!r}")
        columns = ", ".join(f"{name} {sql_types[kind]}" for name, kind in column_types(table).items())
        yield f"DROP TABLE IF EXISTS {table.name}"
        yield f"CREATE TABLE {table.name} ({columns}, PRIMARY KEY ({', '.join(table.key)}))"
        for name, indexed, where in table.indexes:
            yield f"CREATE INDEX {name} ON {table.name} ({', '.join(indexed)}) {where and 'WHERE'} {where}"


def _plain(kind: inspect.Type, column: str) -> type:
    if isinstance(kind, inspect.UnionType):
        return _plain(next(each for each in kind.types if not isinstance(each, inspect.NoneType)), column)
    if isinstance(kind, inspect.LiteralType):
        return type(kind.values[0])
    if type(kind) not in _PLAIN:
        raise TypeError(f"{column} must be a number, a text or a truth to be a column")
    return _PLAIN[type(kind)]
