"""Finds a version of the regulations by its number."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from domain.refusal import Refusal

if TYPE_CHECKING:
    from domain.tournament.regulations import Regulations

# What a tournament that names no version began under, for good.
FIRST_VERSION = 1
# The code that refuses a tournament which a newer Parobots began.
UNKNOWN_REGULATIONS = "unknown_regulations"


@cache
def _versions() -> "Mapping[int, Regulations]":
    # The regulations are built from the modules that ask for them, so they are imported last.
    from domain.tournament.regulations import VERSIONS

    return VERSIONS


def regulations_of(version: int) -> "Regulations":
    if regulations := _versions().get(version):
        return regulations
    raise Refusal(
        UNKNOWN_REGULATIONS,
        f"Version {version} of the regulations is unknown; a newer Parobots may know it.",
    )


def current_regulations() -> "Regulations":
    """The latest version, which every new tournament begins under."""
    return regulations_of(max(_versions()))
