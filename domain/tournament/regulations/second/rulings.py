"""A game has one official result: rulings, typed results and revised standings."""

from domain.tournament.regulations.first import Handlers, Regulations

HANDLERS: Handlers = {}


class Rulings(Regulations):
    pass
