import sys

from server.http.web.assets import static_folders
from tools.environment import ROOT
from tools.script_checks import exempt_scripts, faults, install
from tools.script_checks.browser_support import unsupported

install()
found = faults(ROOT, exempt_scripts(), static_folders()) + unsupported(ROOT, static_folders())
print("\n".join(found) or "The scripts pass ESLint and tsc, and the pages suit the promised browsers.")
sys.exit(1 if found else 0)
