"""The tournament formats. A new one is a file in this folder and an entry here."""

from domain.tournament.formats.base import TournamentFormat
from domain.tournament.formats.knockout import Knockout
from domain.tournament.formats.round_robin import RoundRobin
from domain.tournament.formats.swiss import Swiss
from domain.tournament.settings import KNOWN_FORMATS

FORMATS: dict[str, TournamentFormat] = {each.name: each for each in (Swiss(), RoundRobin(), Knockout())}
KNOWN_FORMATS.extend(FORMATS)
