"""The checkout's own virtual environment."""

import hashlib
import importlib.util
import os
import subprocess
import sys
import venv
from pathlib import Path

from tools.programs import apt_install

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
CONSTRAINTS = ROOT / "constraints.txt"


def prepare(extra: str | None) -> None:
    """Does nothing, and needs no network, if this was installed before."""
    stamp, wanted = VENV / f"installed-{extra or 'server'}", _fingerprint()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {VENV}. This happens once, and needs the internet.", file=sys.stderr, flush=True)
    if not _has_pip():
        _create()
    target = f".[{extra}]" if extra else "."
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*install, "-c", CONSTRAINTS.name, "-e", target], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed. Check the internet connection, and run the command again.")
    stamp.write_text(wanted)
    (VENV / "installed-server").write_text(wanted)


def _fingerprint() -> str:
    declared = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()
    return hashlib.sha256(declared + os.fsencode(ROOT)).hexdigest()


def _has_pip() -> bool:
    return (
        PYTHON.exists() and subprocess.run([PYTHON, "-m", "pip", "-V"], capture_output=True).returncode == 0
    )


def _create() -> None:
    # Debian and Ubuntu ship this part of Python as a package of its own.
    if importlib.util.find_spec("ensurepip") is None and not apt_install(["python3-venv"]):
        sys.exit("This Python lacks its venv module. Install it with: sudo apt-get install python3-venv")
    venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
