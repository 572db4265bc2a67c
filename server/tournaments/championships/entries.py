"""Shares one roster out among a championship's sections, and moves a player from one to another.

No commit spans two sections, so each step is first tried on all that it touches.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from domain.refusal import Refusal
from domain.tournament.commands import Enter, Entry, RemoveEntries, Return
from domain.tournament.decide import decide
from domain.tournament.guards import known_player
from domain.tournament.state import Tournament
from projections.language import Language
from server.identity.members import MEMBER_OF, members_in
from server.identity.people import new_id
from server.identity.players import person_id
from server.runtime.background import now_ms
from server.tournaments.bodies import NewPlayer
from server.tournaments.championships.placement import placement
from server.tournaments.championships.schemas import ChampionshipPlayers, Move
from server.tournaments.enrolment import newcomers, visible
from server.tournaments.live_tournament import LiveTournament
from server.tournaments.schemas import PlayerCards
from server.tournaments.service import Tournaments


class Entries:
    def __init__(
        self, tournaments: Tournaments, sections: Sequence[LiveTournament], language: Language
    ) -> None:
        self._tournaments = tournaments
        self._store = tournaments.cache.store
        self._sections = {live.id: live for live in sections}
        self._language = language

    async def enter(self, wanted: ChampionshipPlayers, key: str | None) -> PlayerCards:
        """Nobody is entered unless every section can take its share."""
        shares = await self._shares(wanted)
        # A request that is sent again has nothing more to ask of the sections that it reached.
        unsent = {id: players for id, players in shares.items() if key not in self._sections[id].keys}
        for id, players in unsent.items():
            _require_room(self._sections[id].state, players)
        await self._require_new_members(unsent)
        cards = []
        for id, players in shares.items():
            cards += (await self._tournaments.enter(id, players, self._language, "organiser", key)).cards
        return PlayerCards(cards)

    async def _shares(self, wanted: ChampionshipPlayers) -> dict[str, list[NewPlayer]]:
        filled = (await newcomers(self._store, next(iter(self._sections)), wanted.players)).players
        states = [live.state for live in self._sections.values()]
        placed = placement(states, (each.group for each in filled)) | wanted.sections
        shares: defaultdict[str, list[NewPlayer]] = defaultdict(list)
        for player, group in zip(wanted.players, (each.group for each in filled), strict=True):
            if (section := placed[group]) is None or section not in self._sections:
                raise Refusal("no_section", f"Say in `sections` which section takes the group {group!r}.")
            shares[section].append(player)
        return shares

    async def _require_new_members(self, shares: dict[str, list[NewPlayer]]) -> None:
        listed = Counter(each.member for players in shares.values() for each in players)
        for id, players in shares.items():
            members = {each.member for each in players if each.member}
            await self._tournaments.sections.require_in_no_other(self._sections[id].state, members)
            entered = set((await members_in(self._store, id)).values())
            if any(member in entered or listed[member] > 1 for member in members):
                raise Refusal("member_entered", "A member can be only one player of an event.")

    async def move(self, move: Move) -> PlayerCards:
        """The old entry goes first, so that a crash leaves one that can be brought back, and never two."""
        if move.tournament == move.to or not {move.tournament, move.to} <= self._sections.keys():
            raise Refusal("no_section", "Name two different sections of this championship.")
        source, target = self._sections[move.tournament].state, self._sections[move.to].state
        player, removal = known_player(source, move.player), RemoveEntries((move.player,))
        if not decide(source, removal, now_ms()):
            raise Refusal("player_not_active", "That entry was removed. Bring it back first.")
        newcomer = await self._as_newcomer(source, move.player)
        earlier = await self._removed_entry(target, player.nickname, newcomer)
        if earlier:
            decide(target, Return(earlier), now_ms())
        else:
            _require_room(target, [newcomer])
        await self._tournaments.give(source.id, removal)
        if not earlier:
            return await self._tournaments.enter(target.id, [newcomer], self._language, "organiser")
        await self._tournaments.give(target.id, Return(earlier))
        return await self._tournaments.read.cards(target.id, range(earlier, earlier + 1))

    async def _as_newcomer(self, state: Tournament, number: int) -> NewPlayer:
        player = state.player(number)
        if member := await MEMBER_OF.get(self._store, person_id(state.id, number)):
            newcomer = NewPlayer(member=member, club=player.club, group=player.group)
            # Refuses a member who has been erased.
            await newcomers(self._store, state.id, [newcomer])
            return newcomer
        name = (await self._tournaments.personal_data.real_names(state.id, [number])).get(number)
        return NewPlayer(
            name=name, nickname=player.nickname, club=player.club, group=player.group, bot=player.bot
        )

    async def _removed_entry(self, state: Tournament, nickname: str, newcomer: NewPlayer) -> int | None:
        """Whoever is moved back gets their old entry again, and its card."""
        for each in state.players:
            if state.regulations.is_removed(state, each):
                member = await MEMBER_OF.get(self._store, person_id(state.id, each.number))
                if member == newcomer.member and (member or each.nickname == nickname):
                    return each.number
        return None


def _require_room(state: Tournament, players: Sequence[NewPlayer]) -> None:
    for name in filter(None, (each.name for each in players)):
        visible(name)
    entries = tuple(Entry(visible(each.nickname or new_id())) for each in players)
    decide(state, Enter(entries), now_ms())
