"""A real `parobots serve` in a process of its own, and the command line."""

import json
import os
import re
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAROBOTS = [sys.executable, "-m", "server"]
ORGANISER_TOKEN = "the-organisers-token"

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def environment(**changes):
    given = {name: value for name, value in os.environ.items() if not name.startswith("PAROBOTS_")}
    # Cached bytecode halves the time of each of the many processes that the tests start.
    given |= {"PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": None}
    # None of them speaks TLS, and reading the system's certificates is a tenth of a start.
    given |= {"SSL_CERT_FILE": os.devnull, **changes}
    return {name: value for name, value in given.items() if value is not None}


def parobots(*arguments, stdin=None, **env):
    """Runs a command. `.stdout` is bytes, and `.error` is standard error as text."""
    done = subprocess.run(
        [*PAROBOTS, *map(str, arguments)], input=stdin, capture_output=True, env=environment(**env)
    )
    done.error = done.stderr.decode()
    assert "Traceback" not in done.error, done.error
    return done


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return result


class ServerProcess:
    """Keeps its database and port across `restart`. Bots do not pause unless PAROBOTS_BOT_PAUSES=None."""

    def __init__(self, folder, database=None, wrapper=(), **env):
        self.folder = Path(folder)
        self.database = database or self.folder / "parobots.db"
        self.log = self.folder / f"server-{id(self)}.log"
        self.wrapper = list(wrapper)
        self.env = {"PAROBOTS_ADMIN_TOKEN": ORGANISER_TOKEN, "PAROBOTS_BOT_PAUSES": "off", **env}
        self.port = 0
        self.process = None

    def start(self, stderr=None):
        command = [*self.wrapper, *PAROBOTS, "serve", "--db", str(self.database), "--port", str(self.port)]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=stderr or log, env=environment(**self.env), text=True
            )
        self.banner = ""
        while "is serving at" not in self.banner:
            line = self.process.stdout.readline()
            assert line, f"the server did not start: {self.log.read_text()}"
            self.banner += line
        self.url, port = re.search(r"is serving at (http://\S+:(\d+))", self.banner).groups()
        self.port = int(port)
        return self

    def stop(self, how=signal.SIGTERM):
        if self.process.poll() is None:
            self.process.send_signal(how)
        self.process.stdout.close()
        return self.process.wait(60)

    def kill(self):
        self.process.kill()
        return self.stop()

    def restart(self):
        self.kill()
        return self.start()

    def call(self, method, path, body=None, token=None, key=None):
        """The status, and the parsed JSON or else the bytes."""
        headers = {"Authorization": token and f"Bearer {token}", "Idempotency-Key": key}
        data = None if body is None else json.dumps(body).encode()
        given = {name: value for name, value in headers.items() if value}
        try:
            response = _direct.open(
                urllib.request.Request(self.url + path, data, given, method=method), timeout=60
            )
        except urllib.error.HTTPError as error:
            response = error
        with response:
            content, kind = response.read(), response.headers.get_content_type()
        return response.status, json.loads(content) if kind.endswith(("/json", "+json")) else content

    def __enter__(self):
        return self.start()

    def __exit__(self, *failure):
        self.stop()
