"""The window for appeals does not run while the server is away."""

from domain.tournament import commands as do
from domain.tournament.events import Actor, AppealsOpened, Event
from domain.tournament.regulations.first import Handlers, Regulations
from domain.tournament.state import Tournament


def move_appeals_end(state: Tournament, command: do.MoveAppealsEnd) -> list[Event]:
    moves = state.phase == "appeals" and command.until != state.appeals_until
    return [AppealsOpened(until=command.until)] if moves else []


HANDLERS: Handlers = {do.MoveAppealsEnd: move_appeals_end}


class LostTime(Regulations):
    def require_authority(self, state: Tournament, by: Actor, command: do.AnyCommand) -> None:
        if not (by == "server" and isinstance(command, do.MoveAppealsEnd)):
            super().require_authority(state, by, command)
