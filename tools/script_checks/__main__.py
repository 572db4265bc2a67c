import sys

from server.http.web.assets import static_folders
from tools.environment import ROOT
from tools.script_checks import exempt_scripts, faults, install

install()
found = faults(ROOT, exempt_scripts(), static_folders())
print("\n".join(found) or "The scripts pass ESLint and tsc.")
sys.exit(1 if found else 0)
