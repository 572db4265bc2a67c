"""The checkout's own virtual environment."""

import hashlib
import importlib.util
import os
import platform
import re
import sqlite3
import subprocess
import sys
import sysconfig
import venv
from contextlib import closing
from pathlib import Path

from tools.programs import apt_install

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
CONSTRAINTS = ROOT / "constraints.txt"

OTHER_INSTALLATION_SECONDS = 24 * 3600
NETWORK_FAULT = re.compile(r"Retrying|Connect\w*Error|ProxyError|SSLError|timed out|Could not fetch URL")
WINDOWS_WITHOUT_WHEELS = {"win32": "32-bit Windows", "win-arm64": "Windows on ARM"}


def prepare(extra: str | None) -> None:
    """Needs no network if this was installed before."""
    # Python skips a hidden .pth file, and iCloud hides all that lies in .venv.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    if _is_installed(extra):
        return
    print(f"Installing into {VENV}. This happens once, and needs the internet.", file=sys.stderr, flush=True)
    # A second double click waits here. SQLite's is the one lock that Python has on every system.
    with closing(sqlite3.connect(ROOT / ".venv.lock", timeout=OTHER_INSTALLATION_SECONDS)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if _is_installed(extra):
            return
        # If no installation has ever worked, the Python that made the environment may be why.
        if not (_stamp(None).exists() and _runs()):
            _create()
        _install(f".[{extra}]" if extra else ".")
        _make_path_file_relative()
        for stamp in (_stamp(extra), _stamp(None)):
            stamp.write_text(_fingerprint())


def advice(pip_said: str, built_for: str) -> str:
    """Why an installation failed. `built_for` is Python's name for its platform."""
    if NETWORK_FAULT.search(pip_said):
        return "Check the internet connection, and run the command again."
    if built_for in WINDOWS_WITHOUT_WHEELS:
        return (
            f"Some libraries do not exist for this Python, made for {WINDOWS_WITHOUT_WHEELS[built_for]}. "
            "Replace it with the 64-bit (x64) Python. That needs a 64-bit Windows, or Windows 11 on ARM."
        )
    return (
        "The lines above say why. If a library could not be found or built, "
        f"it may not exist for Python {platform.python_version()} on {built_for}."
    )


def _stamp(extra: str | None) -> Path:
    return VENV / f"installed-{extra or 'server'}"


def _is_installed(extra: str | None) -> bool:
    return _stamp(extra).exists() and _stamp(extra).read_text() == _fingerprint() and _runs()


def _fingerprint() -> str:
    declared = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()
    return hashlib.sha256(declared + os.fsencode(ROOT)).hexdigest()


def _runs() -> bool:
    """On Windows, the environment's python.exe outlives the Python that it starts."""
    try:
        return subprocess.run([PYTHON, "-I", "-c", "import pip"], capture_output=True).returncode == 0
    except OSError:
        return False


def _create() -> None:
    # Debian and Ubuntu ship this part of Python as a package of its own.
    if importlib.util.find_spec("ensurepip") is None and not apt_install(["python3-venv"]):
        sys.exit("This Python lacks its venv module. Install it with: sudo apt-get install python3-venv")
    venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")


def _install(target: str) -> None:
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    done = subprocess.run(
        [*install, "-c", CONSTRAINTS.name, "-e", target],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    sys.stderr.write(done.stdout)
    if done.returncode:
        sys.exit(f"The installation failed. {advice(done.stdout, sysconfig.get_platform())}")


def _make_path_file_relative() -> None:
    """Windows reads it in the ANSI code page, so a Cyrillic name in it is lost, or stops Python starting."""
    for file in VENV.glob("[Ll]ib/**/site-packages/*parobots*.pth"):
        file.unlink()  # Windows does not overwrite a hidden file
        file.write_text(os.path.relpath(ROOT, file.parent), "ascii")
