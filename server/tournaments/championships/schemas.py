"""What the championships' routes take and give."""

from typing import Annotated

from msgspec import Meta, Struct, field

from domain.limits import MAX_SECTION_NAME_LENGTH, MOST_PLAYERS_AT_ONCE
from domain.tournament.commands import Label, Number
from domain.tournament.state import Phase
from domain.value import Value
from projections.tournament.championship import SchoolRow
from server.tournaments.bodies import NewPlayers, NewTournament

SectionName = Annotated[str, Meta(min_length=1, max_length=MAX_SECTION_NAME_LENGTH)]


class NewChampionship(NewTournament, frozen=True):
    sections: Annotated[tuple[SectionName, ...], Meta(description="Their names. One at least.")] = ()


class NewSection(Value, frozen=True):
    name: SectionName


class Groups(Value, frozen=True):
    groups: Annotated[tuple[Label, ...], Meta(max_length=MOST_PLAYERS_AT_ONCE)]


class Placement(Struct):
    # For each group, the id of its section, or null where none can be told.
    sections: dict[str, str | None]


class ChampionshipPlayers(NewPlayers, frozen=True):
    sections: Annotated[
        dict[Label, Label],
        Meta(description="A section's id for any group that is to go elsewhere than suggested."),
    ] = field(default_factory=dict)


class Move(Value, frozen=True):
    tournament: Annotated[Label, Meta(description="The id of the section that the player is in.")]
    player: Number
    to: Annotated[Label, Meta(description="The id of another section.")]


class SectionView(Struct):
    # That of its tournament.
    id: str
    name: str
    seq: int
    phase: Phase


class ChampionshipView(Struct):
    id: str
    title: str
    # It grows whenever a section's does.
    seq: int
    now: int
    entrants: int
    sections: list[SectionView]
    # Null unless it was asked for.
    schools: list[SchoolRow] | None
