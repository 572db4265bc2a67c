"""New players: a nickname for the log, and a name and a card for the vault, all in one commit."""

from collections.abc import Collection, Iterable, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from domain.refusal import Refusal
from domain.tournament.commands import Enter, Entry
from domain.tournament.state import Player, Tournament
from projections.language import Language
from server.identity.members import MEMBERS, Member, link, members_in
from server.identity.nicknames import nickname, numbered
from server.identity.players import Holder
from server.runtime.background import now_ms
from server.store.base import Store, VaultEntry
from server.store.stream_cache import STREAM_ID
from server.tournaments.bodies import NewPlayer
from server.tournaments.cards import new_card
from server.tournaments.commands import Change
from server.tournaments.personal_data import name_entries, tidy
from server.tournaments.roster.looks import label_key


def visible(text: str, what: str = "name") -> str:
    if not (tidied := tidy(text)):
        raise Refusal("malformed", f"A {what} needs more than spaces.")
    return tidied


class Spelling:
    """Keeps "5А" and "5 a" one class, with one table of standings, whenever each was typed."""

    def __init__(self, players: Iterable[Player | Member]) -> None:
        labels = dict.fromkeys((player.club, player.group) for player in players)
        self._clubs = {label_key(club): club for club, _ in labels}
        self._groups = {label_key(group): group for _, group in labels}

    def club(self, typed: str) -> str:
        return self._clubs.setdefault(label_key(tidy(typed)), tidy(typed))

    def group(self, typed: str) -> str:
        return self._groups.setdefault(label_key(tidy(typed)), tidy(typed))


class Newcomers(NamedTuple):
    """`players` have what their members say of them."""

    players: Sequence[NewPlayer]
    members_entered: Collection[str]


async def newcomers(store: Store, tournament: str, players: Sequence[NewPlayer]) -> Newcomers:
    ids = [each.member for each in players if each.member and STREAM_ID.fullmatch(each.member)]
    members = await MEMBERS.get_many(store, ids)
    entered = await members_in(store, tournament) if any(each.member for each in players) else {}
    filled = [_as_member(each, members.get(each.member)) if each.member else each for each in players]
    return Newcomers(filled, set(entered.values()))


def _as_member(player: NewPlayer, member: Member | None) -> NewPlayer:
    if member is None or member.erased:
        raise Refusal("not_found", f"There is no member {player.member!r}.")
    if player.name or player.nickname or player.bot:
        raise Refusal("malformed", "A member brings their own name and nickname, and is no bot.")
    club, group = player.club or member.club, player.group or member.group
    return replace(player, name=member.name, nickname=member.nickname, club=club, group=group)


def enrolment(
    state: Tournament, new: Newcomers, language: Language, beside: Sequence[Player], reserved: Collection[str]
) -> Change:
    """A member gets no card, since theirs is for the year.

    `beside` are the other sections' players, and `reserved` all the members' nicknames.
    """
    players, members = new.players, [each.member for each in new.players if each.member]
    if len({*members, *new.members_entered}) < len(members) + len(new.members_entered):
        raise Refusal("member_entered", "A member can be only one player of an event.")
    earlier = {each.nickname for each in (*state.players, *beside)}
    taken = earlier | {*reserved} | {each.nickname for each in players if each.nickname}
    dice, spelling = Random(), Spelling([*beside, *state.entrants()])
    entered: list[Entry] = []
    entries: list[VaultEntry] = []
    claims: list[VaultEntry] = []
    for number, player in enumerate(players, len(state.players) + 1):
        public = visible(player.nickname) if player.nickname else nickname(language, taken, dice)
        if player.member and public in earlier:
            public = numbered(public, taken)
        taken.add(public)
        entered.append(Entry(public, spelling.club(player.club), spelling.group(player.group), player.bot))
        if player.name:
            entries += name_entries(state, number, visible(player.name))
        if player.member:
            claims += link(player.member, Holder(state.id, number), now_ms(), entered=True)
        elif not player.bot:
            card = new_card(Holder(state.id, number), public)
            entries += card.entries
            claims.append(card.claim)
    return Change(Enter(tuple(entered)), entries, claims)
