"""What the routes for erasing take and give."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from domain.limits import MAX_CHOICES_IN_AN_ERASURE, MAX_ERASURE_ID_LENGTH, MAX_OTHER_SPELLINGS
from domain.tournament.commands import Number
from domain.value import Value
from server.store.backup_folder import Backup
from server.tournaments.bodies import Id, RealName

Ids = Annotated[
    tuple[Annotated[str, Meta(max_length=MAX_ERASURE_ID_LENGTH)], ...],
    Meta(max_length=MAX_CHOICES_IN_AN_ERASURE),
]
# Where a text was typed.
Place = Literal["event", "game", "seat", "staff", "protocol"]
# What is public, and so is not erased even if it holds the name.
Public = Literal["nickname", "label", "title", "season_or_rules"]


class Wanted(Value, frozen=True):
    """A `member`, or a `tournament` and its `player`."""

    member: Id | None = None
    tournament: Id | None = None
    player: Number | None = None
    also: Annotated[
        tuple[RealName, ...], Meta(max_length=MAX_OTHER_SPELLINGS, description="Other spellings of the name.")
    ] = ()
    namesakes: Annotated[
        Ids | None, Meta(description="Those who are this child too. Null is for the likely ones.")
    ] = None
    keep: Annotated[Ids, Meta(description="Texts that are about someone else.")] = ()


class EntryToErase(Struct):
    """A player of one event. `nickname` is empty if the event is damaged."""

    id: str
    tournament: str
    title: str
    created: int
    nickname: str
    club: str
    group: str
    closed: bool


class Namesake(Struct):
    """A player of the same name who is linked to no member."""

    entry: EntryToErase
    chosen: bool


class FoundText(Struct):
    """Every second piece, from the second on, is a word of the name. `title` is its event's."""

    id: str
    place: Place
    title: str | None
    pieces: list[str]
    sure: bool


class PublicText(Struct):
    what: Public
    text: str


class ErasurePreview(Struct):
    names: list[str]
    nickname: str
    member: str | None
    entries: list[EntryToErase]
    namesakes: list[Namesake]
    texts: list[FoundText]
    public: list[PublicText]


class Confirmation(Struct):
    """It holds no name. `backups` still hold the name, and are null on PostgreSQL.

    `scrubbed` says that the database's own files are clear of it.
    """

    id: str
    time: int
    nickname: str
    member: str | None
    entries: list[EntryToErase]
    texts: dict[Place, int]
    texts_kept: int
    public: list[Public]
    scrubbed: bool
    backups: list[Backup] | None
    backups_replaced: int


class ErasureLine(Struct):
    id: str
    time: int
    nickname: str
    backups: int


class ErasureList(Struct):
    erasures: list[ErasureLine]
