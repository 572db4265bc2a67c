"""Sets Parobots up in .venv the first time, then runs it. It needs nothing but Python 3.11 or later.

python3 run.py serve          any `parobots` command
python3 run.py test           all tests; further arguments go to pytest
python3 run.py test --quick   those that are not slow, and need neither a browser nor PostgreSQL
python3 run.py lint           ruff, mypy, the import order, ESLint and tsc (the last two need Node.js)
python3 run.py benchmark      speed and memory, beside the peers
python3 run.py bundle         the ZIP for Windows, in dist/; --check then plays a lesson on it under Wine
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Parobots needs Python 3.11 or later: https://www.python.org/downloads/")

from tools.tasks import main

main(sys.argv[1:])
