"""A kill leaves the system's cache intact, so the system calls must show that power loss is safe too."""

import asyncio
import re
import sys

import psutil
import pytest

from tests.support.client import client_of
from tests.support.process import ServerProcess
from tests.support.programs import required
from tools.programs import STRACE

HASH = re.compile(r"[0-9a-f]{64}")


def told_before_synced(trace, hashes):
    """The record hashes that reached a socket, and those that did so before their sync returned."""
    written, syncing, synced, told, early = set(), {}, set(), set(), set()
    for line in trace:
        thread, _, call = line.partition(" ")
        call = call.lstrip()
        if call.startswith("pwrite64(") and "-wal>" in call:
            written |= {found for found in hashes if found in call}
        if re.match(r"f(data)?sync\(\d+<.*-wal>", call):
            syncing[thread] = set(written)
        if re.match(r"(<\.\.\. )?f(data)?sync.*= 0$", call):
            synced |= syncing.pop(thread, set())
        if re.match(r"(send\w*|writev?)\(\d+<(socket|TCP)", call):
            sent = set(HASH.findall(call)) & hashes
            told |= sent
            early |= sent - synced
    return told, early


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="strace exists on Linux alone")
async def test_no_record_is_told_of_before_its_commit_is_synced(tmp_path):
    calls = "trace=pwrite64,fsync,fdatasync,sendto,sendmsg,write,writev"
    strace = [
        required(STRACE),
        "-f",
        "--seccomp-bpf",
        "-y",
        "-s",
        "200000",
        "-e",
        calls,
        "-o",
        str(tmp_path / "trace"),
    ]
    with ServerProcess(tmp_path, wrapper=strace) as server:
        try:
            async with client_of(server.url) as client:
                games = [await client.new_game(options={"rounds": 1}) for _ in range(3)]
                watchers = [await game.socket() for game in games]
                await asyncio.gather(*(game.play_out() for game in games))
                hashes = {record["hash"] for game in games for record in await game.records()}
                await asyncio.gather(*(watcher.close() for watcher in watchers))
        finally:
            psutil.Process(server.process.pid).children()[0].terminate()
            server.process.wait(60)

    trace = (tmp_path / "trace").read_text(errors="replace").splitlines()
    assert told_before_synced(trace, hashes) == (hashes, set())
    without_syncs = [line for line in trace if not re.match(r"\d+ +(<\.\.\. )?f(data)?sync", line)]
    assert told_before_synced(without_syncs, hashes) == (hashes, hashes)
