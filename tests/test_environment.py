"""run.py's own environment, on a checkout whose "installation" needs no network."""

import os
import shutil
import socket
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tools import environment

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="lays the environment out as POSIX does")


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    root = tmp_path / "Ирина Петровна"
    (root / "server").mkdir(parents=True)
    (root / "server" / "__init__.py").touch()
    (root / "pyproject.toml").touch()
    for name, value in {"ROOT": root, "VENV": root / ".venv", "PYTHON": root / ".venv/bin/python"}.items():
        monkeypatch.setattr(environment, name, value)
    monkeypatch.setenv("PYTHONPATH", "")
    monkeypatch.setattr(venv, "create", without_pip)
    monkeypatch.setattr(environment, "_install", install)
    environment.prepare(None)
    return root


def without_pip(folder, with_pip, create=venv.create, **options):
    create(folder, **options)


def path_file():
    return next(environment.VENV.glob("lib/*/site-packages")) / "_editable_impl_parobots.pth"


def install(target):
    path_file().write_text(str(environment.ROOT), "utf-8")
    path_file().with_name("pip.py").touch()


def finds_the_server(*options):
    return subprocess.call([environment.PYTHON, *options, "-P", "-c", "import server"]) == 0


def test_the_path_file_reads_the_same_in_any_code_page(checkout):
    assert path_file().read_bytes().isascii() and finds_the_server("-E")


def test_the_server_is_found_although_python_skips_the_path_file(checkout):
    path_file().unlink()
    assert finds_the_server() and not finds_the_server("-E")


def test_a_working_environment_is_left_alone(checkout, monkeypatch):
    monkeypatch.setattr(environment, "_install", pytest.fail)
    environment.prepare(None)


def test_two_starts_at_once_install_once(checkout, monkeypatch):
    shutil.rmtree(environment.VENV)
    installed = []
    monkeypatch.setattr(environment, "_install", lambda target: installed.append(install(target)))
    with ThreadPoolExecutor(2) as starts:
        list(starts.map(environment.prepare, [None, None]))
    assert len(installed) == 1 and finds_the_server()


def test_an_environment_whose_python_is_gone_is_made_again(checkout):
    environment.PYTHON.unlink()
    environment.PYTHON.write_text("#!/bin/sh\necho No Python at ... >&2; exit 103\n")
    environment.PYTHON.chmod(0o755)
    environment.prepare(None)
    assert finds_the_server()


def test_an_environment_that_never_worked_is_not_kept_for_the_next_python(checkout):
    (environment.VENV / "installed-server").rename(environment.VENV / "left-behind")
    environment.prepare(None)
    assert not (environment.VENV / "left-behind").exists()


@pytest.mark.parametrize(
    ("built_for", "cause"), [("win32", "32-bit"), ("win-arm64", "ARM"), ("linux-riscv64", "on linux-riscv64")]
)
def test_a_missing_wheel_is_not_blamed_on_the_internet(built_for, cause):
    advice = environment.advice("ERROR: Failed building wheel for rustworkx", built_for)
    assert cause in advice and "internet" not in advice


@pytest.mark.slow
def test_an_index_that_does_not_answer_is_blamed_on_the_internet():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{closed.getsockname()[1]}"
        pip = [
            sys.executable,
            "-m",
            "pip",
            "--isolated",
            "download",
            "-q",
            "--retries",
            "1",
            "-i",
            index,
            "rich",
        ]
        env = {"PIP_CONFIG_FILE": os.devnull}
        said = subprocess.run(pip, capture_output=True, text=True, env=env).stderr
    assert "internet" in environment.advice(said, "win32")


def test_the_starter_for_macos_works_from_any_folder(tmp_path):
    folder = tmp_path / "Игры 5 «Б»"
    folder.mkdir()
    (folder / "run.py").write_text("import sys; print(sys.argv[1:])")
    starter = shutil.copy(Path(__file__).parents[1] / "Parobots.command", folder)
    env = {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath])}
    assert subprocess.check_output([starter], cwd="/", env=env, text=True) == "['start']\n"
