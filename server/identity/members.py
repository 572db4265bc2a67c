"""A club's members, and which player each of them is in each event.

All of it lies in the vault. So it outlasts `rebuild`, and a closed event is linked without a new record.
"""

import secrets
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import NamedTuple, TypeVar

from domain.refusal import Refusal
from domain.value import Value
from server.identity.people import Person
from server.identity.players import Holder, holder_with, person_id, players_prefix
from server.store.base import Store, VaultEntry, Write
from server.store.revisions import Revision, latest_revision, revise
from server.store.stream_cache import STREAM_ID
from server.store.vault import VaultKind

T = TypeVar("T")

_PREFIX = "m-"
_SUBJECT = "members"


class Member(Value, frozen=True):
    """An `erased` one keeps only its nickname, under which its results stay."""

    id: str
    number: int
    nickname: str
    name: str = ""
    club: str = ""
    group: str = ""
    left: bool = False
    erased: bool = False
    # A duplicate is erased by its merging. Where both were entered in one event, one player is left spare.
    merged_into: str | None = None
    spare_players: tuple[str, ...] = ()

    def as_erased(self) -> "Member":
        return Member(self.id, self.number, self.nickname, erased=True)


class Membership(NamedTuple):
    """`time` orders a member's events. One who was `entered` as a member was not linked afterwards."""

    time: int
    player: int
    entered: bool


MEMBERS = VaultKind("member", Member)
# By a player's `person_id`.
MEMBER_OF = VaultKind("member_of", str)
# By "{member}/{tournament}". It is claimed, so that nobody is two players of one event.
MEMBERSHIPS = VaultKind("membership", Membership)
# Changes whenever a player who was already entered is linked or unlinked, or an event changes its season.
_LINKS_VERSION = VaultKind("links_version", str)


def new_member_id() -> str:
    return _PREFIX + secrets.token_hex(6)


def is_member(person: str) -> bool:
    return person.startswith(_PREFIX)


async def revise_members(store: Store, change: Callable[[Revision], Awaitable[T]]) -> T:
    """For every change of a member, or of which players they are."""
    return await revise(store, _SUBJECT, change)


async def members_revision(store: Store) -> int:
    """Whatever was read of the members and their players after asking holds while this stays the same."""
    return await latest_revision(store, _SUBJECT)


async def nicknames_of_members(store: Store) -> frozenset[str]:
    return frozenset(each.nickname for each in (await MEMBERS.list(store)).values())


async def known_member(store: Store, id: str) -> Member:
    member = await MEMBERS.get(store, id) if STREAM_ID.fullmatch(id) else None
    if member is None or member.erased:
        raise Refusal("not_found", "There is no such member.")
    return member


async def require_reader(store: Store, person: Person | None, id: str) -> Member:
    """The organiser may read a member, and so may their own card, unless it is on another's phone."""
    if person is None:
        raise Refusal("no_token", "this needs a token")
    if person.role != "organiser" and (person.id != id or person.game):
        raise Refusal("forbidden", "Only the organiser and the member's own card may read this.")
    return await known_member(store, id)


async def memberships_of(store: Store, member: str) -> dict[Holder, int]:
    """The member's players, the oldest first, each with its time."""
    found = await MEMBERSHIPS.list(store, f"{member}/")
    ordered = sorted((time, key.partition("/")[2], player) for key, (time, player, _) in found.items())
    return {Holder(tournament, player): time for time, tournament, player in ordered}


async def entries_of(store: Store, member: str) -> list[Holder]:
    """The oldest first."""
    return list(await memberships_of(store, member))


async def members_in(store: Store, tournament: str) -> dict[int, str]:
    """By their numbers as its players."""
    linked = await MEMBER_OF.list(store, players_prefix(tournament))
    return {holder_with(person).player: member for person, member in linked.items()}


async def members_by_event(store: Store) -> dict[str, dict[int, str]]:
    events: dict[str, dict[int, str]] = {}
    for key, member in (await MEMBER_OF.list(store)).items():
        tournament, player = holder_with(key)
        events.setdefault(tournament, {})[player] = member
    return events


async def entered_as_members(store: Store, tournament: str, members: Iterable[str]) -> set[int]:
    """The numbers of those among them who were."""
    found = await MEMBERSHIPS.get_many(store, [f"{member}/{tournament}" for member in members])
    return {each.player for each in found.values() if each.entered}


def link(member: str, holder: Holder, time: int, entered: bool = False) -> list[VaultEntry]:
    return [
        MEMBER_OF.entry(person_id(*holder), member),
        MEMBERSHIPS.entry(f"{member}/{holder.tournament}", Membership(time, holder.player, entered)),
    ]


def relinking(tournament: str, old: Mapping[int, str], new: Mapping[int, str], time: int) -> Write:
    """Ends the `old` links of an event's players and makes the `new` ones, together."""

    def entries(links: Mapping[int, str]) -> list[VaultEntry]:
        return [each for player, id in links.items() for each in link(id, Holder(tournament, player), time)]

    ended = [each[:2] for each in entries(old)]
    return Write(erasures=ended, claims=entries(new), entries=[new_links_version()])


def new_links_version() -> VaultEntry:
    return _LINKS_VERSION.entry("links", secrets.token_hex(8))


async def links_version(store: Store) -> str | None:
    return await _LINKS_VERSION.get(store, "links")
