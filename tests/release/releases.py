"""The files that `make.py` kept of each release."""

import gzip
import json
import re
from pathlib import Path

from tests.release.event_day import Api
from tests.support.process import ServerProcess, parobots


class Release:
    def __init__(self, folder):
        self.folder = folder
        self.made = json.loads((folder / "manifest.json").read_bytes())
        self.surface = json.loads((folder / "surface.json").read_bytes())
        self.answers = json.loads(gzip.decompress((folder / "answers.json.gz").read_bytes()))

    def unpack_database(self, folder):
        path = folder / "release.db"
        path.write_bytes(gzip.decompress((self.folder / "parobots.db.gz").read_bytes()))
        return path

    def server(self, folder, database):
        """It takes the organiser's token that the database holds."""
        return ServerProcess(folder, database, PAROBOTS_ADMIN_TOKEN=None)

    def api(self, server):
        return Api(server, self.made["organiser"])


RELEASES = [Release(folder) for folder in sorted((Path(__file__).parent / "kept").iterdir())]


def differences(kept, today, where=""):
    """Where today's answer lacks or changes something of the kept one. It may have more fields."""
    if isinstance(kept, dict) and isinstance(today, dict):
        for name, value in kept.items():
            yield from differences(value, today.get(name, "<missing>"), f"{where}.{name}")
    elif isinstance(kept, list) and isinstance(today, list) and len(kept) == len(today):
        for index, pair in enumerate(zip(kept, today, strict=True)):
            yield from differences(*pair, f"{where}[{index}]")
    elif kept != today and not _is_the_flags_own_time(kept, today, where):
        yield f"{where}: was {kept!r:.200}, is {today!r:.200}"


def _is_the_flags_own_time(kept, today, where):
    """The stored queue read the clock just before the record did. A rebuilt one has the latter."""
    return re.fullmatch(r"/api/disputes\.disputes\[\d+]\.time", where) and today in range(kept, kept + 100)


def changed_answers(release, server):
    api = release.api(server)
    return [
        difference
        for kept in release.answers
        for difference in differences(kept["answer"], api.get(kept["path"], kept["token"]), kept["path"])
    ]


def succeeds(*arguments, **options):
    """A command's standard output."""
    done = parobots(*arguments, **options)
    assert done.returncode == 0, done.error
    return done.stdout
