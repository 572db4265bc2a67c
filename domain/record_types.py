"""The `type` that an event has as a record."""

import re
from collections.abc import Callable
from functools import cache

from domain.annotations import Annotation
from domain.events import CommandAccepted, Consequence, GameCreated
from domain.evolve import Event

# A game's events, but for its annotations.
EVENT_TYPES: tuple[type[Event], ...] = (GameCreated, CommandAccepted, *Consequence.__subclasses__())


def _record_type(kind: type) -> str:
    if issubclass(kind, Annotation):
        return "annotation"
    return re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower()


record_type: Callable[[type], str] = cache(_record_type)
