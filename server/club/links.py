"""Linking an event's players to members, so that what they played before they were members counts."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from domain.refusal import Refusal
from domain.tournament.guards import known_player
from domain.tournament.state import Player, Tournament
from server.club import schemas
from server.club.matching import Suggestions
from server.club.members import Members
from server.games.service import Games
from server.identity.members import Member, entered_as_members, known_member, members_in, relinking
from server.identity.players import person_id
from server.runtime.fair_queue import Priority, Ticket
from server.runtime.workers import Workers
from server.store.revisions import Revision
from server.tournaments.live_tournament import LiveTournament
from server.tournaments.service import Tournaments


class Links:
    def __init__(self, games: Games, tournaments: Tournaments, members: Members, workers: Workers) -> None:
        self._store = games.store
        self._games = games
        self._tournaments = tournaments
        self._members = members
        self._workers = workers

    async def of(self, id: str) -> schemas.PlayerLinks:
        state = (await self._tournaments.cache.get(id)).state
        linked = await members_in(self._store, id)
        players = [each for each in state.players if each.number in linked or _may_link(state, each)]
        names = await self._tournaments.personal_data.shown_names(state, True)
        fixed = await entered_as_members(self._store, id, linked.values())
        rows = [
            schemas.PlayerLink(
                *(each.number, names[each.number], each.nickname, each.club, each.group),
                member=linked.get(each.number),
                fixed=each.number in fixed,
                suggestions=[],
                sure=False,
            )
            for each in players
        ]
        await self._workers.in_thread(Ticket(Priority.OFFICIAL), _suggest, rows, await self._members.all())
        return schemas.PlayerLinks(rows)

    async def change(self, id: str, links: Sequence[schemas.NewLink]) -> None:
        live = await self._tournaments.cache.get(id)

        async def relink(revision: Revision) -> tuple[dict[int, str], dict[int, str]]:
            async with live.lock:
                return await self._relink(live, links, revision)

        old, new = await self._members.revise(relink)
        for player in old | new:
            await self._games.read_vault_again(person_id(id, player))
        for member in {*old.values(), *new.values()}:
            await self._tournaments.following.wake_phones_of(member)
        live.phones.tell(old | new, live.head.seq)

    async def _relink(
        self, live: LiveTournament, links: Sequence[schemas.NewLink], revision: Revision
    ) -> tuple[dict[int, str], dict[int, str]]:
        """The links that ended and the new ones. A link takes the card's seat, so none ends during a game."""
        state, linked = live.state, await members_in(self._store, live.id)
        wanted = {known_player(state, each.player).number: each.member for each in links}
        changed = {player: member for player, member in wanted.items() if linked.get(player) != member}
        old = {player: linked[player] for player in changed if player in linked}
        new = {player: member for player, member in changed.items() if member}
        after = [*(member for player, member in linked.items() if player not in old), *new.values()]
        if len(set(after)) < len(after):
            raise Refusal("member_entered", "A member can be only one player of an event.")
        await self._tournaments.sections.require_in_no_other(state, set(new.values()))
        if await entered_as_members(self._store, live.id, old.values()):
            raise Refusal("link_fixed", "That player was entered as a member, and stays that member.")
        if any(state.player(player).bot for player in new):
            raise Refusal("player_is_bot", "A bot is no member.")
        if any(not table.result for player in old for _, table in state.tables_of(player)):
            raise Refusal("player_at_table", "That player is at a table. Wait for its result.")
        await asyncio.gather(*(known_member(self._store, each) for each in new.values()))
        if changed:
            await revision.commit(relinking(live.id, old, new, live.created_at))
        return old, new


def _may_link(state: Tournament, player: Player) -> bool:
    return not player.bot and not state.regulations.is_removed(state, player)


def _suggest(rows: Sequence[schemas.PlayerLink], members: Sequence[Member]) -> None:
    taken = {row.member for row in rows}
    suggestions = Suggestions(each for each in members if each.id not in taken)
    for row in rows:
        if row.member is None:
            like, row.sure = suggestions.of(row.name, row.group)
            row.suggestions = [member.id for member in like]
    # Two players with one name cannot both be that member.
    firsts = Counter(row.suggestions[0] for row in rows if row.sure)
    for row in rows:
        row.sure = row.sure and firsts[row.suggestions[0]] == 1
