"""What a tournament keeps out of its log: real names, and all typed text, which may hold one."""

import asyncio
import unicodedata
from collections.abc import Iterable, Sequence

from domain.tournament.state import Tournament
from server.games.service import Games
from server.identity.people import REAL_NAMES, TYPED_NAMES
from server.identity.players import holder_with, person_id, players_prefix
from server.store.base import VaultEntry
from server.store.sealed_texts import GAME_TEXTS, TOURNAMENT_TEXTS, note_of, reference_of
from server.store.vault import VaultKind
from server.tournaments.bodies import ProtocolDetails

RENAMES_AT_ONCE = 50

# By the id of a tournament, or of the championship whose sections share them.
PROTOCOLS = VaultKind("protocol", ProtocolDetails)


def tidy(text: str) -> str:
    """One line, as it would be read aloud."""
    visible = "".join(" " if unicodedata.category(each) == "Cc" else each for each in text)
    return " ".join(unicodedata.normalize("NFC", visible).replace("\ufeff", "").split())


def name_entries(state: Tournament, player: int, name: str) -> list[VaultEntry]:
    kinds = [REAL_NAMES, TYPED_NAMES] if state.settings.public_names == "real" else [REAL_NAMES]
    return [kind.entry(person_id(state.id, player), name) for kind in kinds]


def tournament_renamed(changed: str | None) -> str | None:
    """If what a store's watcher was told of is a real name or an erased text, its tournament."""
    if changed and changed.startswith(f"erased/{TOURNAMENT_TEXTS.kind}/"):
        return changed.split("/")[2]
    person = changed and REAL_NAMES.key_in(changed)
    return holder_with(person).tournament if person else None


class PersonalData:
    def __init__(self, games: Games) -> None:
        self._store = games.store
        self._games = games

    async def real_names(self, tournament: str, players: Iterable[int]) -> dict[int, str]:
        numbers = {person_id(tournament, player): player for player in players}
        names = await REAL_NAMES.get_many(self._store, list(numbers))
        return {numbers[person]: name for person, name in names.items()}

    async def shown_names(
        self, state: Tournament, organiser: bool, players: Iterable[int] | None = None
    ) -> dict[int, str]:
        """The one door for names: real ones for the organiser, or where they were made public."""
        numbers = range(1, len(state.players) + 1) if players is None else players
        names = {number: state.player(number).nickname for number in numbers}
        if organiser or state.settings.public_names == "real":
            names |= await self.real_names(state.id, names)
        return names

    async def texts(self, tournament: str, notes: Iterable[str] | None = None) -> dict[str, str]:
        """By the log's references to them, less those that were erased or changed."""
        if notes is None:
            texts = await TOURNAMENT_TEXTS.all_of(self._store, tournament)
        else:
            texts = await TOURNAMENT_TEXTS.some(
                self._store, [reference_of(tournament, each) for each in notes]
            )
        read = {note: texts.read(reference_of(tournament, note)) for note in map(note_of, texts.stored)}
        return {note: text for note, text in read.items() if text is not None}

    async def rename(self, state: Tournament, player: int, name: str | None) -> None:
        person = person_id(state.id, player)
        await self._games.rename(person, name if state.settings.public_names == "real" else None)
        await self._store.write(REAL_NAMES.overwriting(person, name or None))

    async def show_in_games(self, state: Tournament, real: bool) -> None:
        """A game's page is public too."""
        names = await REAL_NAMES.list(self._store, players_prefix(state.id))
        await self._rename_in_games([(person, name if real else None) for person, name in names.items()])

    async def _rename_in_games(self, names: Sequence[tuple[str, str | None]]) -> None:
        for start in range(0, len(names), RENAMES_AT_ONCE):
            batch = names[start : start + RENAMES_AT_ONCE]
            await asyncio.gather(*(self._games.rename(person, name) for person, name in batch))

    async def erase_all(self, state: Tournament) -> None:
        # The organiser can also name a seat in its game, for a player whom the tournament knows by no name.
        shown = await TYPED_NAMES.list(self._store, players_prefix(state.id))
        await self._rename_in_games([(person, None) for person in shown])
        await REAL_NAMES.erase(self._store, *await REAL_NAMES.list(self._store, players_prefix(state.id)))
        await TOURNAMENT_TEXTS.erase(self._store, state.id)
        await PROTOCOLS.erase(self._store, *state.scopes)
        await GAME_TEXTS.erase(self._store, *state.games)
