import pytest

from server.store import open_store


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def location(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "parobots.db")
    return request.getfixturevalue("postgres_url")


@pytest.fixture
async def store(location):
    async with open_store(location) as store:
        yield store
