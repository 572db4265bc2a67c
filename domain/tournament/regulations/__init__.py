"""The versions of the regulations. The highest is the current one.

`verify` decides every command again, so a released version never changes. A change to what a command
records or refuses, to a game's scenario or report, or to the standings is a new file in this folder:
a subclass of the latest version that overrides what differs, and an entry here.
"""

from domain.tournament.regulations.first import Regulations
from domain.tournament.regulations.second import SecondRegulations

VERSIONS: dict[int, Regulations] = {each.version: each for each in (Regulations(), SecondRegulations())}

__all__ = ["VERSIONS", "Regulations"]
