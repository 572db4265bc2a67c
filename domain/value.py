from msgspec import Struct


class Value(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """Immutable data. It can hold no reference cycle, so the garbage collector need not visit it."""
