"""Version 2 of the regulations, in three parts. Each overrides version 1 in one matter.

A part that overrides a method calls `super()`, so that the other parts have their say.
"""

from domain.tournament.regulations.first import Handlers, Regulations
from domain.tournament.regulations.second import absence, rulings, slips


class SecondRegulations(slips.Slips, rulings.Rulings, absence.Absence):
    version = 2
    handlers: Handlers = {**Regulations.handlers, **absence.HANDLERS, **rulings.HANDLERS, **slips.HANDLERS}
