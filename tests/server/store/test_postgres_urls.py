"""The ways in which an operator reaches PostgreSQL."""

import pytest

from server.store import open_store
from server.store.base import CannotOpen
from server.store.postgres_url import without_secrets
from tests.support.client import server_here
from tests.support.programs import required
from tools.programs import PGBOUNCER

pytestmark = pytest.mark.postgres


@pytest.mark.parametrize(
    ("query", "setting", "value"),
    [
        ("connect_timeout=10", "application_name", "parobots"),
        ("connect_timeout=0&keepalives=1&keepalives_idle=30&tcp_user_timeout=9000", "jit", "off"),
        ("channel_binding=prefer&gssencmode=disable&sslmode=prefer&sslsni=1", "jit", "off"),
        ("application_name=club+1@school&client_encoding=auto", "application_name", "club+1@school"),
        ("fallback_application_name=club&target_session_attrs=read-write", "application_name", "club"),
        ("options=-c%20synchronous_commit%3Doff", "synchronous_commit", "on"),
        ("options=-c%20lock_timeout%3D7s", "lock_timeout", "7s"),
    ],
)
async def test_psqls_parameters_are_taken(postgres_url, query, setting, value):
    async with open_store(f"{postgres_url}?{query}") as store:
        assert await store.query("SELECT current_setting(?)", setting) == [(value,)]


@pytest.mark.parametrize("form", ["{}:1/x?port={}&dbname={}", "{}/x?port={}&dbname={}&hostaddr=127.0.0.1"])
async def test_the_query_overrules_the_rest_of_the_url(postgres, postgres_url, form):
    name = postgres_url.rpartition("/")[2]
    async with open_store(form.format(postgres_url.rpartition(":")[0], postgres.port, name)) as store:
        assert await store.query("SELECT current_database()") == [(name,)]


async def test_a_protection_that_cannot_be_given_is_refused_by_name(postgres_url):
    with pytest.raises(CannotOpen, match="cannot honour channel_binding"):
        async with open_store(f"{postgres_url}?channel_binding=require"):
            pass


def test_a_password_with_a_slash_is_not_taken_for_a_name():
    with pytest.raises(CannotOpen, match="percent-encoded"):
        without_secrets("postgresql://user:123/secret?more@host/name")


async def test_two_servers_share_a_game_through_pgbouncer(postgres, postgres_url):
    with postgres.behind_pgbouncer(required(PGBOUNCER), postgres_url) as url:
        async with server_here(url) as first, server_here(url) as second:
            await first.cluster.check_in()
            assert len(first.cluster.processes) == 2
            assert await first.store.query("SHOW enable_seqscan") == [("off",)]
            game = await first.new_game()
            watcher = await game.socket()
            await watcher.receive_json()
            game.client = second
            await game.give(1, "resign")
            assert (await watcher.receive_json())["view"]["places"] == [2, 1]
