"""What a read model is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

Row = TypeVar("Row", bound=Struct)
Source = Literal["game", "tournament"]


class Index(NamedTuple):
    """`where` is SQL that both stores read alike."""

    name: str
    columns: tuple[str, ...]
    where: str = ""


@dataclass(frozen=True, eq=False)
class Table(Generic[Row]):
    """`key` and `columns` name the fields of `row` that a query can use: numbers, texts and truths.

    The first of `key` holds the id of the row's stream. The column `whole` holds all of the row, as JSON.
    """

    name: str
    row: type[Row]
    key: tuple[str, ...]
    columns: tuple[str, ...] = ()
    indexes: tuple[Index, ...] = ()
    whole: str = "whole"

    @property
    def column_names(self) -> tuple[str, ...]:
        return *self.key, *self.columns, self.whole


class Entry(NamedTuple):
    seq: int
    time: int
    event: Any


class News(NamedTuple):
    """A stretch of one stream. `entries` are those of the model's `events`, and `state` follows them all."""

    created: Any
    created_at: int
    entries: Sequence[Entry]
    state: Any


@dataclass(frozen=True, eq=False)
class ReadModel(Generic[Row]):
    """`fold` takes a stream's rows and its news, and gives all of its rows, for all of the `tables`.

    It is called only when one of `events` has happened, and must give the same rows however the stream
    is cut into stretches. `events` are the records' own classes, and no base class.

    Any change to the other fields, or to what `fold` gives, needs a new `version`.
    With `in_commit`, the rows are written with the records. Otherwise they follow a moment later.
    One that `gives_way` falls behind while the server is busy, so whoever reads it must catch it up first.
    """

    name: str
    version: int
    source: Source
    events: tuple[type, ...]
    tables: tuple[Table[Any], ...]
    fold: Callable[[Sequence[Row], News], Sequence[Row]]
    in_commit: bool = False
    gives_way: bool = False
