"""The id under which the vault knows one player of one event."""

from typing import NamedTuple

_BETWEEN = "-p"


class Holder(NamedTuple):
    """One player of one event."""

    tournament: str
    player: int


def players_prefix(tournament: str) -> str:
    """What the ids of all its players begin with."""
    return tournament + _BETWEEN


def person_id(tournament: str, player: int) -> str:
    return f"{tournament}{_BETWEEN}{player}"


def is_holder(person: str) -> bool:
    return person.partition(_BETWEEN)[2].isdecimal()


def holder_with(person: str) -> Holder:
    """The reverse of `person_id`."""
    tournament, _, player = person.partition(_BETWEEN)
    return Holder(tournament, int(player))
