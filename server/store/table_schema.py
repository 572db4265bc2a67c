"""A read model's tables in SQL."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, get_type_hints

from msgspec import inspect

from projections.read_models.model import ReadModel, Table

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
    for table in model.tables:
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
