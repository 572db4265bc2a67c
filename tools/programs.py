"""The system programs that some tests and checks drive: where they are, and how to get them."""

import glob
import os
import shutil
import subprocess
import sys
from typing import NamedTuple


class Program(NamedTuple):
    """`places` are names on PATH or glob patterns. The environment variable `setting` overrides them."""

    name: str
    setting: str
    places: tuple[str, ...]
    debian_packages: tuple[str, ...]
    elsewhere: str

    def find(self) -> str | None:
        given = os.environ.get(self.setting)
        for place in [given] if given else self.places:
            if found := shutil.which(place) or max(glob.glob(place), default=None):
                return found
        return None

    def provide(self) -> str | None:
        """Finds the program, and installs it first where that is possible."""
        return self.find() or (self.find() if apt_install(list(self.debian_packages)) else None)

    def require(self) -> str:
        return self.provide() or sys.exit(self.advice())

    def advice(self) -> str:
        apt = f"sudo apt-get install {' '.join(self.debian_packages)}"
        return f"{self.name} is not installed. On Debian: `{apt}`. {self.elsewhere} Or set {self.setting}."


CHROMIUM = Program(
    "Chromium",
    "PAROBOTS_CHROMIUM",
    (
        "chromium-headless-shell",  # takes a third less CPU than the whole browser
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "C:/Program Files*/Google/Chrome/Application/chrome.exe",
        "C:/Program Files*/Microsoft/Edge/Application/msedge.exe",
    ),
    ("chromium-headless-shell", "fonts-dejavu-core", "fonts-liberation"),
    "Elsewhere, install Google Chrome.",
)
POSTGRES = Program(
    "PostgreSQL",
    "PAROBOTS_INITDB",
    (
        "/usr/lib/postgresql/*/bin/initdb",
        "initdb",
        "/opt/homebrew/opt/postgresql*/bin/initdb",
        "/usr/local/opt/postgresql*/bin/initdb",
        "C:/Program Files/PostgreSQL/*/bin/initdb.exe",
    ),
    ("postgresql",),
    "On macOS: `brew install postgresql@17`. On Windows: `winget install PostgreSQL.PostgreSQL.17`.",
)
FIREFOX = Program(
    "Firefox",
    "PAROBOTS_FIREFOX",
    (
        "firefox-esr",
        "firefox",
        "/Applications/Firefox.app/Contents/MacOS/firefox",
        "C:/Program Files*/Mozilla Firefox/firefox.exe",
    ),
    ("firefox-esr",),
    "Elsewhere, install Firefox.",
)
LINUX_ALONE = "Its tests run on Linux alone."
WEBKIT = Program(
    "WebKitGTK's driver", "PAROBOTS_WEBKIT", ("WebKitWebDriver",), ("webkit2gtk-driver",), LINUX_ALONE
)
XVFB = Program("Xvfb", "PAROBOTS_XVFB", ("Xvfb",), ("xvfb",), LINUX_ALONE)
STRACE = Program("strace", "PAROBOTS_STRACE", ("strace",), ("strace",), "It exists on Linux alone.")
PGBOUNCER = Program(
    "PgBouncer", "PAROBOTS_PGBOUNCER", ("pgbouncer", "/usr/sbin/pgbouncer"), ("pgbouncer",), "It is optional."
)
GET_NODE = "Elsewhere, install Node.js 18.18 or later from https://nodejs.org/."
NODE = Program("Node.js", "PAROBOTS_NODE", ("node",), ("nodejs",), GET_NODE)
NPM = Program("npm", "PAROBOTS_NPM", ("npm",), ("nodejs", "npm"), GET_NODE)
ON_DEBIAN = "The bundle's check is made for Debian on x86-64."
WINE = Program("Wine", "PAROBOTS_WINE", ("wine",), ("wine", "wine64"), ON_DEBIAN)
MINGW = Program(
    "MinGW", "PAROBOTS_MINGW", ("x86_64-w64-mingw32-gcc",), ("gcc-mingw-w64-x86-64-win32",), ON_DEBIAN
)
RUSSIAN_LOCALE = Program(
    "The Russian locale", "PAROBOTS_RU_LOCALE", ("/usr/share/i18n/locales/ru_RU",), ("locales",), ON_DEBIAN
)
FOR_WINE = (WINE, MINGW, RUSSIAN_LOCALE)


def provide_for_tests() -> None:
    on_linux = [WEBKIT, XVFB, STRACE, PGBOUNCER] if sys.platform == "linux" else []
    missing = [program for program in (CHROMIUM, FIREFOX, POSTGRES, *on_linux) if not program.find()]
    if missing:
        apt_install([package for program in missing for package in program.debian_packages])
    for program in missing:
        # One package that a system lacks fails them all, so each is tried alone too.
        if not program.provide():
            print(f"{program.advice()} Until then its tests are skipped.", file=sys.stderr)


def apt_install(packages: list[str]) -> bool:
    """Only as root, or in CI with a sudo that asks nothing."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return False
    if os.geteuid() and not (os.environ.get("CI") and shutil.which("sudo")):
        return False
    apt = [
        *(["sudo", "-n"] if os.geteuid() else []),
        "env",
        "DEBIAN_FRONTEND=noninteractive",
        "apt-get",
        "-qq",
    ]
    print(f"Installing {' and '.join(packages)} with apt-get.", file=sys.stderr, flush=True)
    subprocess.call([*apt, "update"], stdout=sys.stderr)
    return (
        subprocess.call([*apt, "install", "-y", "--no-install-recommends", *packages], stdout=sys.stderr) == 0
    )
