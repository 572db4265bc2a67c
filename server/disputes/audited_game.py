"""The game that a page audits: one of this server's, or a file that someone opened."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from aiohttp import web

from domain.annotations import SecretsOpened
from domain.events import GameCreated
from domain.refusal import Refusal
from projections.explain import Explainer
from projections.language import Language
from projections.secrets import Viewer
from projections.view import View, view_of
from replays.errors import CheckFailed
from replays.game_records import event_of
from replays.history import moments, state_after
from replays.record import Record
from replays.verify import sound_part
from server.games.live_game import LiveGame
from server.http.web.pages import language_of
from server.identity.people import Person, is_official
from server.viewer.shared_files import opened_file


@dataclass(frozen=True)
class AuditedGame:
    """It goes to a worker process. `records` are whole: only `viewer` says what may be told of them."""

    path: str
    language: Language
    records: Sequence[Record] = field(repr=False)
    viewer: Viewer = "all"
    names: Sequence[str] = ()
    opened_at: int | None = None

    @property
    def imagined(self) -> bool:
        created = event_of(self.records[0])
        return isinstance(created, GameCreated) and created.origin == "whatif"

    @cached_property
    def opened(self) -> View:
        """The game as the arbiter's look found it."""
        return view_of(state_after(self.records), self.viewer)

    def explainer(self) -> tuple[Explainer, CheckFailed | None]:
        """For the records up to the first that fails the check, which is returned too."""
        sound, failure = sound_part(self.records)
        if failure and not sound:
            raise failure
        return Explainer(moments(sound), self.language, self.viewer, self.names), failure


async def audited_file(request: web.Request) -> AuditedGame:
    file_id = request.match_info["file"]
    records = await opened_file(request, file_id)
    if records is None:
        raise Refusal("not_found", "the server no longer remembers that file")
    return AuditedGame(f"file/{file_id}", language_of(request), records)


def audited_game(
    request: web.Request, game: LiveGame, records: Sequence[Record], reader: Person | None, reaching: int = 0
) -> AuditedGame:
    """With `?secrets`, an arbiter gets a running game as it was at their last look, and no further.

    A look from before the record `reaching` is of no use, and is passed over.
    """
    language, names = language_of(request), game.shown_names()
    if reader and is_official(reader, game.event) and "secrets" in request.query and not game.state.over:
        looks = [
            seq for seq, note in game.notes if isinstance(note, SecretsOpened) and note.by.id == reader.id
        ]
        if looks and looks[-1] >= reaching:
            return AuditedGame(game.id, language, records[: looks[-1]], "arbiter", names, looks[-1])
    seat = game.seat_of(reader) if reader else None
    return AuditedGame(game.id, language, records, game.record_viewer(seat or "spectator"), names)
