from contextlib import asynccontextmanager

import pytest

from domain.limits import Rate
from server.runtime.context import Config
from server.runtime.limits import Limits
from server.serve import local_url, serving
from tests.support.client import client_of


@asynccontextmanager
async def one_request_an_address(folder, behind_proxy):
    config = Config(limits=Limits(requests_per_address=Rate(1, 1e-6)), behind_proxy=behind_proxy)
    async with (
        serving(str(folder / "a.db"), "127.0.0.1", 0, config) as app,
        client_of(local_url(app)) as client,
    ):

        async def status(forwarded):
            async with client.session.get(
                f"{client.url}/healthz", headers={"X-Forwarded-For": forwarded}
            ) as reply:
                return reply.status

        yield status


@pytest.mark.parametrize(
    ("behind_proxy", "first", "second", "expected"),
    [
        (True, "192.0.2.1", "192.0.2.2", 200),
        (True, "192.0.2.1", "2001:db8::1", 200),
        (True, "192.0.2.1", "192.0.2.2, 192.0.2.1", 429),
        (True, "unknown", "", 429),
        (False, "192.0.2.1", "192.0.2.2", 429),
    ],
)
async def test_limits_count_the_address_that_the_proxy_added(tmp_path, behind_proxy, first, second, expected):
    async with one_request_an_address(tmp_path, behind_proxy) as status:
        assert [await status(first), await status(second)] == [200, expected]
