"""The organiser's stars on games, and notes on their moments. Both stay out of the log."""

import re
from collections.abc import Sequence
from typing import Annotated

from aiohttp import web
from msgspec import Meta

from domain.annotations import VaultRef
from domain.limits import MAX_NOTES_OF_A_GAME, MAX_TEXT_LENGTH
from domain.refusal import Refusal
from domain.value import Value
from server.games.callers import game_of
from server.http.roles import ORGANISER
from server.http.routing import Routes
from server.store.base import Store, Write
from server.store.keys import STORE
from server.store.sealed_texts import GAME_TEXTS
from server.store.vault import VaultKind

routes = Routes("Library")

STARS = VaultKind("star", bool)
# By "{game}/{seq}". Its text is one of the game's sealed texts, and is erased with them.
_PINS = VaultKind("pin", VaultRef)


class NoteText(Value, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=MAX_TEXT_LENGTH)]


class PinnedNote(Value, frozen=True):
    seq: int
    text: str


class Marks(Value, frozen=True):
    """The notes are in the order of their moments."""

    starred: bool
    notes: list[PinnedNote]


async def notes_by_game(store: Store, game: str | None = None) -> dict[str, list[PinnedNote]]:
    """Of one game or of all, less those whose text was erased."""
    pins = await _PINS.list(store, f"{game}/" if game else "")
    texts = await GAME_TEXTS.some(store, pins.values())
    notes: dict[str, list[PinnedNote]] = {}
    for key, reference in pins.items():
        id, _, seq = key.partition("/")
        if (text := texts.read(reference)) is not None:
            notes.setdefault(id, []).append(PinnedNote(int(seq), text))
    return {id: sorted(each, key=lambda note: note.seq) for id, each in notes.items()}


async def marks_of(store: Store, games: Sequence[str]) -> dict[str, Marks]:
    stars = await STARS.get_many(store, games)
    notes = await notes_by_game(store, games[0] if len(games) == 1 else None)
    return {game: Marks(game in stars, notes.get(game, [])) for game in games}


@routes("GET", "/api/games/{id}/marks", ORGANISER)
async def get_marks(request: web.Request) -> Marks:
    """Whether the game is starred, and the notes that are pinned to it."""
    id = (await game_of(request)).id
    return (await marks_of(request.app[STORE], [id]))[id]


@routes("PUT", "/api/games/{id}/star", ORGANISER)
async def star(request: web.Request) -> None:
    """Star a game."""
    await STARS.put(request.app[STORE], (await game_of(request)).id, True)


@routes("DELETE", "/api/games/{id}/star", ORGANISER)
async def unstar(request: web.Request) -> None:
    """Take a game's star away."""
    await STARS.erase(request.app[STORE], (await game_of(request)).id)


@routes("PUT", "/api/games/{id}/pins/{seq}", ORGANISER)
async def pin_note(request: web.Request, body: NoteText) -> None:
    """Pin a note to a moment, in place of the one that it has."""
    store, (game, seq) = request.app[STORE], await _moment_of(request)
    if not body.text.strip():
        raise Refusal("malformed", "a note needs more than spaces")
    others = [note for note in (await notes_by_game(store, game)).get(game, ()) if note.seq != seq]
    if len(others) >= MAX_NOTES_OF_A_GAME:
        raise Refusal("too_many_notes", f"a game takes {MAX_NOTES_OF_A_GAME} notes; erase one first")
    reference, text = GAME_TEXTS.seal(game, body.text.strip(), _text_name(seq))
    # Erasing first also empties SQLite's write-ahead log of the old text.
    await store.write(Write(erasures=[text[:2]], entries=[text, _PINS.entry(f"{game}/{seq}", reference)]))


@routes("DELETE", "/api/games/{id}/pins/{seq}", ORGANISER)
async def erase_note(request: web.Request) -> None:
    """Erase the note that is pinned to a moment."""
    game, seq = await _moment_of(request)
    erasures = [(_PINS.kind, f"{game}/{seq}"), (GAME_TEXTS.kind, f"{game}/{_text_name(seq)}")]
    await request.app[STORE].write(Write(erasures=erasures))


def _text_name(seq: int) -> str:
    return f"pin-{seq}"


async def _moment_of(request: web.Request) -> tuple[str, int]:
    game, seq = await game_of(request), request.match_info["seq"]
    if not re.fullmatch("[1-9][0-9]{0,8}", seq) or int(seq) > game.head.seq:
        raise Refusal("not_found", f"this game's records are numbered from 1 to {game.head.seq}")
    return game.id, int(seq)
