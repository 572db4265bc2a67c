import pytest

from tests.release.releases import RELEASES


@pytest.fixture(scope="session", params=RELEASES, ids=lambda release: release.folder.name)
def release(request):
    return request.param


@pytest.fixture
def database(release, tmp_path):
    """A copy of the release's file, which today's code has not opened yet."""
    return release.unpack_database(tmp_path)
