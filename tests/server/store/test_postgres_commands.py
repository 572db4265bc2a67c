"""The command line on PostgreSQL, as an operator uses it."""

import os

import pytest

from tests.support.postgres import free_port
from tests.support.process import ROOT, ServerProcess, parobots

PLAYERS = {"players": [{"name": "Лиса"}, {"name": "Otter"}]}
DEFAULT = {"type": "default"}


def first_move(server):
    """Gives a function that reads what must be the same wherever the database goes, a repeat included."""
    _, game = server.call("POST", "/api/tables", PLAYERS)
    path = f"/api/games/{game['id']}"
    token = game["seats"][server.call("GET", path)[1]["waiting"][0]["seat"] - 1]["token"]

    def facts(server):
        answers = [server.call("POST", f"{path}/commands", DEFAULT, token, "once")]
        answers += [server.call("GET", each, token=token) for each in (path, f"{path}/events", "/api/games")]
        assert [status for status, _ in answers] == [200] * 4
        return answers, server.call("GET", "/api/key")

    return facts


@pytest.mark.postgres
def test_a_database_moves_to_postgres_and_comes_back_as_a_backup(server, postgres, postgres_url, tmp_path):
    facts = first_move(server)
    before = facts(server)
    assert "in use" in parobots("move", server.database, postgres_url).error
    server.stop()

    moved = parobots("move", server.database, postgres_url)
    assert moved.returncode == 0 and b"Games: 1." in moved.stdout
    again = parobots("move", server.database, postgres_url)
    assert again.returncode == 2 and "used already" in again.error
    with ServerProcess(tmp_path, postgres_url) as shared:
        assert facts(shared) == before
        assert parobots("backup", "--db", postgres_url, tmp_path / "copy.db").returncode == 0
    with ServerProcess(tmp_path, tmp_path / "copy.db") as restored:
        assert facts(restored) == before
    assert (
        postgres.password not in moved.stdout.decode() + again.error + shared.banner + shared.log.read_text()
    )


@pytest.mark.postgres
def test_token_works_beside_a_server_and_rebuild_waits_for_it_to_stop(postgres_url, tmp_path):
    with ServerProcess(tmp_path, postgres_url, PAROBOTS_ADMIN_TOKEN=None) as server:
        first_move(server)
        listed = server.call("GET", "/api/games")
        old = server.banner.partition("Organiser's token: ")[2].split()[0]
        assert server.call("GET", "/api/me", token=old)[0] == 200
        new = parobots("token", "--db", postgres_url).stdout.decode().strip()
        assert [server.call("GET", "/api/me", token=token)[0] for token in (old, new)] == [401, 200]
        assert "stop them all first" in parobots("rebuild", "--db", postgres_url).error
        server.stop()
        assert b"Games: 1" in parobots("rebuild", "--db", postgres_url).stdout
        assert server.start().call("GET", "/api/games") == listed


@pytest.mark.postgres
def test_a_wrong_password_or_name_is_explained(postgres):
    wrong = parobots("serve", "--db", postgres.url("postgres").replace(postgres.password, "hunter2"))
    assert wrong.returncode == 2 and "authentication failed" in wrong.error and "hunter2" not in wrong.error
    assert '"nowhere" does not exist' in parobots("serve", "--db", postgres.url("nowhere")).error


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://me:hunter2@127.0.0.1:{port}/games", "cannot reach the database postgresql://me@127"),
        ("postgres://127.0.0.1:{port}/games?user=me&password=hunter2", "cannot reach"),
        ("postgresql://me:a@hunter2@127.0.0.1:{port}/games", "percent-encoded"),
        ("postgresql://me:hunter2/a@127.0.0.1:{port}/games", "percent-encoded"),
        ("postgresql://me:a@127.0.0.1:{port}/games?hunter2", "cannot be read"),
        ("postgresql://me:hunter2@127.0.0.1:{port}/games?sslmode=verify-full", "sslrootcert"),
        ("postgresql+asyncpg://me:hunter2@127.0.0.1:{port}/games", "cannot be read"),
        ("host=127.0.0.1 port={port} password=hunter2", "cannot be read"),
    ],
)
def test_a_failure_names_its_cause_and_never_the_password(url, cause, tmp_path):
    done = parobots("token", "--db", url.format(port=free_port()), HOME=str(tmp_path))
    assert done.returncode == 2
    assert cause in done.error and "hunter2" not in done.error


def test_a_url_in_the_place_of_a_file_is_not_repeated():
    url = f"postgresql://me:hunter2@127.0.0.1:{free_port()}/games"
    for done in (parobots("backup", url), parobots("move", url, "parobots.db")):
        assert done.returncode == 2 and "hunter2" not in done.error


def test_without_the_extra_it_says_what_to_install(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['asyncpg'] = None")
    path = os.pathsep.join([str(tmp_path), str(ROOT)])
    done = parobots("token", "--db", f"postgresql://127.0.0.1:{free_port()}/games", PYTHONPATH=path)
    assert done.returncode == 2 and 'pip install ".[postgres]"' in done.error
