"""Finds a championship's sections, each of which is a tournament of its own."""

from collections.abc import Sequence

from domain.chance import digest
from domain.refusal import Refusal
from domain.tournament.state import Player, Section, Tournament
from projections.read_models.tournaments import TOURNAMENT_LIST, TournamentListing
from projections.tournament.championship import not_removed
from server.identity.members import MEMBER_OF, members_in
from server.identity.players import person_id
from server.store.base import SharedStore
from server.store.stream_cache import StreamCache
from server.tournaments.live_tournament import LiveTournament


def section_id(section: Section) -> str:
    """Two requests that add a section at once ask for one stream, and the store lets one of them have it."""
    return digest(f"{section.championship}/{section.number}")[:12]


def kept(streams: Sequence[LiveTournament]) -> list[LiveTournament]:
    ids = {state.id for state in not_removed([live.state for live in streams])}
    return [live for live in streams if live.id in ids]


class Sections:
    def __init__(self, cache: StreamCache[LiveTournament]) -> None:
        self._cache = cache

    async def listed(self, championship: str) -> list[TournamentListing]:
        """In order, the removed ones too. Any other id has none."""
        if not (championship.isascii() and championship.isalnum()):
            return []
        rows = await self._cache.store.select(TOURNAMENT_LIST, "WHERE championship = ?", championship)
        return sorted(rows, key=lambda row: row.section.number if row.section else 0)

    async def ids_under(self, id: str) -> list[str]:
        """A championship's sections. A tournament's id stands for itself."""
        return [row.id for row in await self.listed(id)] or [id]

    async def of(self, id: str) -> list[LiveTournament]:
        return [await self._cache.get(each) for each in await self.ids_under(id)]

    async def players_beside(self, state: Tournament) -> list[Player]:
        """Those of the other sections. All share one set of nicknames, and one spelling of each school."""
        sections = await self.of(state.section.championship) if state.section else []
        return [player for live in sections if live.id != state.id for player in live.state.entrants()]

    async def require_in_no_other(self, state: Tournament, members: set[str]) -> None:
        """A member of two sections would count twice in a season."""
        if not (state.section and members):
            return
        if isinstance(self._cache.store, SharedStore):
            await self._cache.store.refresh()
        for live in await self.of(state.section.championship):
            theirs = await members_in(self._cache.store, live.id) if live.id != state.id else {}
            if any(theirs.get(player.number) in members for player in live.state.entrants()):
                raise Refusal("member_entered", "A member can play in only one section.")

    async def require_not_moved(self, state: Tournament, player: Player) -> None:
        """A move leaves a removed entry behind, and bringing that back would enter one child twice."""
        if not state.regulations.is_removed(state, player):
            return
        if any(
            (each.nickname, each.club) == (player.nickname, player.club)
            for each in await self.players_beside(state)
        ):
            raise Refusal("player_moved", "This player is in another section now. Move them back from there.")
        if member := await MEMBER_OF.get(self._cache.store, person_id(state.id, player.number)):
            await self.require_in_no_other(state, {member})
