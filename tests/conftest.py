import json
import multiprocessing
import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from server.runtime import workers
from tests.support.client import server_here
from tests.support.postgres import Postgres
from tests.support.process import ServerProcess
from tests.support.programs import required
from tests.support.wall_clock import WallClock
from tools.programs import POSTGRES

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Hundreds of servers run in this process, and each of their workers would import the product anew.
if sys.platform == "linux":
    workers.START_METHOD = "forkserver"
    multiprocessing.set_forkserver_preload(["server.app", "pytest"])

OUTSIDE_DATA = Path(__file__).parents[2] / "shared" / "data"


def pytest_collection_modifyitems(items):
    # The longest files go first, so that no core stands idle at the end.
    long_files = {item.path for item in items if any(map(item.get_closest_marker, ("browser", "slow")))}
    items.sort(key=lambda item: item.path not in long_files)
    # In CI a browser shares two cores with two other tests, and can miss a deadline for no fault of ours.
    for item in items:
        if os.environ.get("CI") and item.get_closest_marker("browser"):
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(scope="session")
def outside_data():
    """Reads other people's published figures, which the project does not ship."""

    def read(name):
        if not (OUTSIDE_DATA / name).exists():
            pytest.skip(f"{name} is other people's data, and is not on this machine")
        return json.loads((OUTSIDE_DATA / name).read_text(encoding="utf-8"))

    return read


@pytest.fixture
async def client(tmp_path):
    """A client of a server that runs in this process."""
    async with server_here(tmp_path / "parobots.db") as client:
        yield client


@pytest.fixture
def wall_clock(monkeypatch):
    return WallClock(monkeypatch)


@pytest.fixture
def server(tmp_path):
    """A server in a process of its own."""
    with ServerProcess(tmp_path) as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    """A PostgreSQL server of the tests' own. CI must have one."""
    with Postgres(required(POSTGRES)) as postgres:
        yield postgres


@pytest.fixture
def postgres_url(postgres):
    """A new, empty database."""
    url = postgres.new_database()
    yield url
    postgres.start()  # the test may have failed while it was down
    postgres.drop_database(url)


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def location(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "parobots.db")
    return request.getfixturevalue("postgres_url")
