"""A throwaway PostgreSQL server on a free loopback port. The benchmark uses it too."""

import itertools
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.process import wait_until


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Postgres:
    """Without `fsync` it is much quicker, and still loses nothing unless the whole machine stops."""

    def __init__(self, initdb, fsync=False):
        self.fsync = fsync
        self.programs = Path(initdb).resolve().parent
        self.password = secrets.token_hex(12)
        self.port = free_port()
        self._numbers = itertools.count(1)
        self._account = _unprivileged_account()

    def __enter__(self):
        # Not under pytest's own folder, which no other user may enter.
        self.folder = Path(tempfile.mkdtemp(prefix="parobots-postgres-"))
        self.data = self.folder / "data"
        password_file = self.folder / "password"
        password_file.write_text(self.password, encoding="ascii")
        if self._account:
            for path in (self.folder, password_file):
                os.chown(path, self._account["user"], self._account["group"])
        options = ["-U", "parobots", "-E", "UTF8", "--no-locale", "-A", "scram-sha-256", "--no-sync"]
        self._run("initdb", "-D", self.data, "--pwfile", password_file, *options)
        with (self.data / "postgresql.conf").open("a", encoding="utf-8") as settings:
            settings.write(f"listen_addresses = '127.0.0.1'\nport = {self.port}\n")
            settings.write(f"unix_socket_directories = ''\nfsync = {self.fsync}\n")
        self.start()
        return self

    def __exit__(self, *failure):
        self.crash()
        shutil.rmtree(self.folder)

    @property
    def pid(self):
        return int((self.data / "postmaster.pid").read_text(encoding="utf-8").partition("\n")[0])

    def start(self):
        if not (self.data / "postmaster.pid").exists():
            self._run("pg_ctl", "-D", self.data, "-l", self.folder / "server.log", "-w", "-t", "120", "start")

    def crash(self):
        """Stops with no checkpoint, so that the next start must recover from the WAL."""
        if (self.data / "postmaster.pid").exists():
            self._run("pg_ctl", "-D", self.data, "-m", "immediate", "-w", "stop")

    def url(self, database):
        return f"postgresql://parobots:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self, options=""):
        name = f"parobots_{next(self._numbers)}"
        self._run("psql", "-X", "-c", f"CREATE DATABASE {name} {options}", self.url("postgres"))
        return self.url(name)

    def drop_database(self, url):
        self._run("psql", "-X", "-c", f"DROP DATABASE {url.rpartition('/')[2]} (FORCE)", self.url("postgres"))

    @contextmanager
    def behind_pgbouncer(self, program, url):
        """The same database's URL through a PgBouncer in session mode, with its default settings."""
        port, settings, users = free_port(), self.folder / "pgbouncer.ini", self.folder / "users.txt"
        users.write_text(f'"parobots" "{self.password}"\n', encoding="ascii")
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"pool_mode = session\nauth_type = scram-sha-256\nauth_file = {users}\n",
            encoding="utf-8",
        )
        with subprocess.Popen([program, "-q", settings], cwd=self.folder, **self._account) as pooler:
            try:
                wait_until(lambda: _is_open(port))
                yield url.replace(f":{self.port}/", f":{port}/")
            finally:
                pooler.kill()

    def _run(self, program, *arguments):
        # To a file: on Windows the server inherits pg_ctl's output, and a pipe would never close.
        with tempfile.TemporaryFile() as output:
            command = [self.programs / program, *arguments]
            done = subprocess.run(command, stdout=output, stderr=output, cwd=self.folder, **self._account)
            output.seek(0)
            if done.returncode:
                raise RuntimeError(f"{program} failed: {output.read().decode(errors='replace')}")


def _is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _unprivileged_account():
    """PostgreSQL refuses to run as root."""
    if not hasattr(os, "geteuid") or os.geteuid() != 0:
        return {}
    import pwd

    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
