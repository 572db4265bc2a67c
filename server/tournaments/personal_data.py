"""What a tournament keeps out of its log: real names, and all typed text, which may hold one."""

import asyncio
import secrets
import unicodedata
from collections.abc import Iterable

from aiohttp import web

from domain.chance import digest
from domain.tournament.state import Tournament
from domain.value import Value
from server.games.keys import GAMES
from server.identity.people import TYPED_NAMES, new_id
from server.store.base import VaultEntry, Write
from server.store.keys import STORE
from server.store.vault import VaultKind
from server.tournaments.cards import person_id

RENAMES_AT_ONCE = 50


class Note(Value, frozen=True):
    salt: str
    text: str


_NAMES = VaultKind("real_name", str)
_NOTES = VaultKind("tournament_note", Note)


def tidy(text: str) -> str:
    """One line, as it would be read aloud."""
    visible = "".join(" " if unicodedata.category(each) == "Cc" else each for each in text)
    return " ".join(unicodedata.normalize("NFC", visible).replace("\ufeff", "").split())


def new_note(tournament: str, text: str) -> tuple[str, VaultEntry]:
    """The reference for the log, `{id}:{salted digest}`, and the entry that it points to."""
    note = Note(secrets.token_hex(16), text)
    reference = f"{new_id()}:{digest(note.salt + text)}"
    return reference, _NOTES.entry(f"{tournament}/{reference}", note)


def name_entries(state: Tournament, player: int, name: str) -> list[VaultEntry]:
    kinds = [_NAMES, TYPED_NAMES] if state.settings.public_names == "real" else [_NAMES]
    return [kind.entry(person_id(state.id, player), name) for kind in kinds]


def tournament_renamed(changed: str | None) -> str | None:
    """If what a store's watcher was told of is a real name, its tournament."""
    person = changed and _NAMES.key_in(changed)
    return person.partition("-p")[0] if person else None


class PersonalData:
    def __init__(self, app: web.Application) -> None:
        self._store = app[STORE]
        self._games = app[GAMES]

    async def real_names(self, tournament: str, players: Iterable[int]) -> dict[int, str]:
        numbers = {person_id(tournament, player): player for player in players}
        names = await _NAMES.get_many(self._store, list(numbers))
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

    async def texts(self, tournament: str, references: Iterable[str] | None = None) -> dict[str, str]:
        prefix = f"{tournament}/"
        if references is None:
            notes = await _NOTES.list(self._store, prefix)
        else:
            notes = await _NOTES.get_many(self._store, [prefix + each for each in references])
        return {key.removeprefix(prefix): note.text for key, note in notes.items()}

    async def rename(self, state: Tournament, player: int, name: str | None) -> None:
        person = person_id(state.id, player)
        await self._games.rename(person, name if state.settings.public_names == "real" else None)
        # Erasing first also scrubs the old name from the database's files.
        entries = [_NAMES.entry(person, name)] if name else []
        await self._store.write(Write(erasures=[(_NAMES.kind, person)], entries=entries))

    async def show_in_games(self, state: Tournament, real: bool) -> None:
        """A game's page is public too."""
        names = list((await _NAMES.list(self._store, f"{state.id}-p")).items())
        for start in range(0, len(names), RENAMES_AT_ONCE):
            batch = names[start : start + RENAMES_AT_ONCE]
            await asyncio.gather(
                *(self._games.rename(person, name if real else None) for person, name in batch)
            )

    async def erase_all(self, state: Tournament) -> None:
        await self.show_in_games(state, real=False)
        names = await _NAMES.list(self._store, f"{state.id}-p")
        notes = await _NOTES.list(self._store, f"{state.id}/")
        erasures = [(_NAMES.kind, key) for key in names] + [(_NOTES.kind, key) for key in notes]
        await self._store.write(Write(erasures=erasures))
