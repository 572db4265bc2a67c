import os
import signal
import subprocess
import sys
from typing import NoReturn

from tools.environment import PYTHON, ROOT, SCRIPTS, prepare
from tools.programs import FOR_WINE, provide_for_tests

# One more than the cores, since many tests wait for a clock or another process.
TEST_PROCESSES = min((os.cpu_count() or 1) + 1, 8)
SIDE_BY_SIDE = ["-n", str(TEST_PROCESSES), "--dist", "loadfile", "--no-loadscope-reorder"]
QUICK = ["-m", "not browser and not postgres and not slow"]
LINTERS = (
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports"],
    [PYTHON.name, "-m", "tools.script_checks"],
)


def main(arguments: list[str]) -> NoReturn:
    if arguments[:1] == ["test"]:
        test(arguments[1:])
    if arguments[:1] == ["lint"]:
        lint()
    if arguments[:1] == ["benchmark"]:
        benchmark(arguments[1:])
    if arguments[:1] == ["bundle"]:
        bundle(arguments[1:])
    uses_postgres = any(
        "postgres://" in text or "postgresql://" in text for text in [*arguments, _database()]
    )
    prepare("postgres" if uses_postgres else None)
    os.environ["PAROBOTS_PROGRAM"] = "py run.py" if os.name == "nt" else "python3 run.py"
    # -P keeps a folder named `server` in the current directory from standing in for ours.
    _become([str(PYTHON), "-P", "-m", "server", *arguments])


def test(arguments: list[str]) -> NoReturn:
    prepare("dev")
    if "--quick" in arguments:
        arguments = [*QUICK, *(argument for argument in arguments if argument != "--quick")]
    else:
        provide_for_tests()
    os.chdir(ROOT)
    # The tests start many processes, and each would compile the product anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    _become([str(PYTHON), "-m", "pytest", *SIDE_BY_SIDE, *arguments])


def benchmark(arguments: list[str]) -> NoReturn:
    prepare("dev")
    os.chdir(ROOT)
    _become([str(PYTHON), "-m", "benchmarks", *arguments])


def bundle(arguments: list[str]) -> NoReturn:
    if arguments not in ([], ["--check"]):
        sys.exit("Usage: run.py bundle [--check]")
    prepare("bundle")
    os.chdir(ROOT)
    status = subprocess.call([PYTHON, "-m", "tools.bundle"])
    if status or not arguments:
        sys.exit(status)
    for program in FOR_WINE:
        program.require()
    prepare("dev")
    _become([str(PYTHON), "-m", "pytest", "-v", "tests/bundle/under_wine.py"])


def lint() -> NoReturn:
    prepare("dev")
    statuses = [subprocess.call([str(SCRIPTS / name), *options], cwd=ROOT) for name, *options in LINTERS]
    sys.exit(1 if any(statuses) else 0)


def _database() -> str:
    return os.environ.get("PAROBOTS_DB", "")


def _become(command: list[str]) -> NoReturn:
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no exec. Its console sends Ctrl-C to the child too, which is left to end in its own way.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
