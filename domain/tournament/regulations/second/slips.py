"""Every slip of the organiser can be undone."""

from domain.tournament.regulations.first import Handlers, Regulations

HANDLERS: Handlers = {}


class Slips(Regulations):
    pass
