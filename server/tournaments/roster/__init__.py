"""Reads a class list as people really save it: pasted, as CSV, or as a workbook."""

from server.tournaments.roster.headers import Role
from server.tournaments.roster.reading import Roster, read_roster

__all__ = ["Role", "Roster", "read_roster"]
