"""A section that was mistyped is renamed, and one too many is removed."""

from msgspec.structs import replace

from domain.refusal import Refusal
from domain.tournament import commands as do
from domain.tournament import events as ev
from domain.tournament import rounds
from domain.tournament.regulations.first import Handlers, Regulations
from domain.tournament.state import Section, Tournament


def rename_section(state: Tournament, command: do.RenameSection) -> list[ev.Event]:
    section = _section_of(state)
    if section.name == command.name:
        return []
    return [
        ev.SectionChanged(replace(section, name=command.name)),
        ev.SettingsChanged(replace(state.settings, title=command.title)),
    ]


def remove_section(state: Tournament, command: do.RemoveSection) -> list[ev.Event]:
    section = _section_of(state)
    if not state.is_empty:
        raise Refusal(
            "section_not_empty", "This section has players. Move them or remove their entries first."
        )
    return [ev.SectionChanged(replace(section, removed=True)), ev.TournamentClosed()]


def _section_of(state: Tournament) -> Section:
    if state.section is None:
        raise Refusal("no_section", "This tournament is not a section of a championship.")
    return state.section


HANDLERS: Handlers = {do.RenameSection: rename_section, do.RemoveSection: remove_section}


class Sections(Regulations):
    def decide(
        self, state: Tournament, command: do.AnyCommand, now: int, pair: rounds.Pair
    ) -> list[ev.Event]:
        if state.section and state.section.removed:
            if isinstance(command, do.RemoveSection):
                return []
            raise Refusal("section_removed", "This section was removed from its championship.")
        return super().decide(state, command, now, pair)
