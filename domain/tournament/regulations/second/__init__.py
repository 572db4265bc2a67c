"""Version 2 of the regulations, in parts. Each overrides version 1 in one matter.

A part that overrides a method calls `super()`, so that the other parts have their say.
"""

from domain.tournament.regulations.first import Handlers, Regulations
from domain.tournament.regulations.second import (
    absence,
    fair_golems,
    lost_time,
    play_offs,
    rulings,
    sections,
    slips,
    staff,
)

_HANDLERS: Handlers = {
    **Regulations.handlers,
    **absence.HANDLERS,
    **lost_time.HANDLERS,
    **play_offs.HANDLERS,
    **rulings.HANDLERS,
    **sections.HANDLERS,
    **slips.HANDLERS,
    **staff.HANDLERS,
}


class SecondRegulations(
    sections.Sections,
    fair_golems.FairGolems,
    staff.Staff,
    play_offs.PlayOffs,
    lost_time.LostTime,
    slips.Slips,
    rulings.Rulings,
    absence.Absence,
):
    version = 2
    handlers = _HANDLERS
