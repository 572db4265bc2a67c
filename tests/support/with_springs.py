"""The command line of a Parobots that has released a second ruleset."""

from domain.rulesets import registered
from tests.support.springs import SPRINGS

# At import, so that worker processes have it too, and never left.
_for_good = registered(SPRINGS)
_for_good.__enter__()

if __name__ == "__main__":
    from server.cli import main

    main()
