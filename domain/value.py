from typing import Any

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict


class Value(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """Immutable data. It can hold no reference cycle, so the garbage collector need not visit it."""


def given(changes: Struct | UnsetType) -> dict[str, Any]:
    """The fields that are set."""
    fields = {} if changes is UNSET else asdict(changes)
    return {name: value for name, value in fields.items() if value is not UNSET}
