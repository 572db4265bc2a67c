import pytest

from server.store import open_store


@pytest.fixture
async def store(location):
    async with open_store(location) as store:
        yield store
