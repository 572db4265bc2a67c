"""An explanation as data, already in its reader's language. The terminal and the pages only lay it out."""

from domain.geometry import Place
from domain.value import Value
from projections.rulebook import Source


class Cause(Value, frozen=True):
    """One link of the chain. `source` is that of the part of `rule` which applies; `seq` is its evidence."""

    text: str
    rule: str | None = None
    source: Source | None = None
    seq: int | None = None


class CitedPart(Value, frozen=True):
    source: Source
    text: str
    applies: bool


class Citation(Value, frozen=True):
    id: str
    title: str
    parts: tuple[CitedPart, ...]


class Hashed(Value, frozen=True):
    """`sha256` is that of `text`, and `rank` its place among all the hashes compared, from the smallest."""

    rank: int
    label: str
    text: str
    sha256: str
    chosen: bool


class Explanation(Value, frozen=True):
    """`kind` is a record's type, an annotation's kind, or the name of something that did not happen.

    `places` are the tiles to look at. `house_rules` are our own rulings that the verdict rests on.
    """

    seq: int
    kind: str
    round: int
    line: int
    seats: tuple[int, ...]
    verdict: str
    causes: tuple[Cause, ...]
    arithmetic: tuple[Hashed, ...]
    rules: tuple[Citation, ...]
    house_rules: tuple[str, ...]
    places: tuple[Place, ...]
