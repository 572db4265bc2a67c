"""Assistants and arbiters give some of the organiser's commands, in their own name."""

from collections.abc import Mapping

from domain.refusal import Refusal
from domain.tournament import commands as do
from domain.tournament.events import Actor, CardReplaced, Event
from domain.tournament.guards import contested_table, known_player
from domain.tournament.regulations.first import Handlers, Regulations
from domain.tournament.state import Tournament

_ASSISTANTS = (do.Enter, do.CheckIn, do.ReplaceCard, do.EnterResult)
_COMMANDS: Mapping[str, tuple[type[do.Command], ...]] = {
    "assistant": _ASSISTANTS,
    "arbiter": (*_ASSISTANTS, do.AttachScoresheet, do.LodgeAppeal, do.AnswerAppeal),
}


def replace_card(state: Tournament, command: do.ReplaceCard) -> list[Event]:
    return [CardReplaced(known_player(state, command.player).number)]


HANDLERS: Handlers = {do.ReplaceCard: replace_card}


class Staff(Regulations):
    staff_commands = _COMMANDS

    def require_authority(self, state: Tournament, by: Actor, command: do.AnyCommand) -> None:
        if not isinstance(command, self.staff_commands.get(by, ())):
            super().require_authority(state, by, command)
        elif by == "assistant" and isinstance(command, do.EnterResult):
            result = contested_table(state, command.round, command.table).result
            if result and result.source == "ruling":
                raise Refusal("result_ruled", "An assistant cannot replace a result that an arbiter ruled.")
