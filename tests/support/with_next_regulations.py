"""The command line of a Parobots that has released another version of the regulations, and a format."""

from domain.tournament.formats import FORMATS
from domain.tournament.regulations import VERSIONS
from tests.domain.tournament.ladder import Ladder
from tests.domain.tournament.second_regulations import NextRegulations

# At import, so that worker processes have them too.
FORMATS[Ladder.name] = Ladder()
VERSIONS[NextRegulations.version] = NextRegulations()

if __name__ == "__main__":
    from server.cli import main

    main()
