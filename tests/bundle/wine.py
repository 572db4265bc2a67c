"""A Russian Windows, as near as Wine comes, in a folder of its own."""

import os
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.process import environment, wait_until
from tools.programs import MINGW, RUSSIAN_LOCALE, WINE

# Stands in for the browser, and notes what it is asked to open.
BROWSER = "@echo off\r\necho %*>>C:\\opened.txt\r\n"


class Window(subprocess.Popen):
    """Through pipes, since Python under Wine does not start on a file or on /dev/null."""

    def __init__(self, command, env):
        pipe = subprocess.PIPE
        super().__init__(command, env=env, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT)
        self.stdin.close()
        os.set_blocking(self.stdout.fileno(), False)
        self._printed = b""

    def shown(self):
        self._printed += self.stdout.read() or b""
        return self._printed.decode(errors="replace")


class Wine:
    def __init__(self, folder):
        self.prefix = folder / "wine"
        self.drive = self.prefix / "drive_c"
        subprocess.run(
            ["localedef", "-i", RUSSIAN_LOCALE.find(), "-f", "UTF-8", folder / "ru_RU.UTF-8"], check=True
        )
        self.env = environment(
            WINEPREFIX=str(self.prefix),
            WINEDEBUG="-all",
            # numpy needs the bundle's C library, not Wine's. Mono and Gecko would be downloaded.
            WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
            LOCPATH=str(folder),
            LC_ALL="ru_RU.UTF-8",
            USER="Ирина Петровна",
            DISPLAY=None,
            BROWSER="C:\\browser.cmd",
            # Another Python's settings, as on a school's laptop.
            PYTHONHOME="C:\\Python27",
        )
        self.run("wineboot", "--init")
        self.run("winecfg", "-v", "win10")
        library, source = (
            self.drive / "windows/system32/bcryptprimitives.dll",
            Path(__file__).with_name("process_prng.c"),
        )
        if not library.exists():
            subprocess.run([MINGW.find(), "-shared", "-o", library, source], check=True)
        (self.drive / "browser.cmd").write_text(BROWSER)
        (self.drive / "opened.txt").touch()

    def path(self, file):
        return "C:\\" + str(file.relative_to(self.drive)).replace("/", "\\")

    def start(self, *command):
        words = [self.path(word) if isinstance(word, Path) else str(word) for word in command]
        return Window([WINE.find(), *words], self.env)

    def run(self, *command, status=0):
        process = self.start(*command)
        assert process.wait(180) == status, process.shown()
        return process.shown()

    def opened(self):
        return (self.drive / "opened.txt").read_text().split()

    def processes(self, word=""):
        """Those of this Wine alone, with the word in their command line."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.environ().get("WINEPREFIX") == str(self.prefix) and word in " ".join(
                    process.cmdline()
                ):
                    found.append(process)
        return found

    def kill(self, word=""):
        for process in self.processes(word):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        wait_until(lambda: not self.processes(word))
