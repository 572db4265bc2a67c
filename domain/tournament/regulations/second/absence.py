"""Nobody gains by not playing: absences, byes, pairing and places."""

from domain.tournament.regulations.first import Handlers, Regulations

HANDLERS: Handlers = {}


class Absence(Regulations):
    pass
