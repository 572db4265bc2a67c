"""Pairs a round without stalling games. rustworkx holds the GIL, so a large field gets a process."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

from msgspec import msgpack
from msgspec.structs import replace

from domain.refusal import Refusal
from domain.tournament.pairing import Proposal, propose
from domain.tournament.state import Tournament

# Up to here one matching takes a few milliseconds, far less than starting a process.
LARGEST_IN_A_THREAD = 40
TIMEOUT_SECONDS = 300
_PACKAGES = str(Path(__file__).parents[2])


async def pair(state: Tournament) -> Proposal:
    is_heavy = state.settings.format == "swiss" and len(state.players) > LARGEST_IN_A_THREAD
    return await asyncio.to_thread(_in_a_process if is_heavy else propose, state)


def _in_a_process(state: Tournament) -> Proposal:
    """One process for one pairing: nothing is left over if the server is killed."""
    search_path = os.pathsep.join(filter(None, [_PACKAGES, os.environ.get("PYTHONPATH")]))
    try:
        worker = subprocess.run(
            [sys.executable, "-P", "-m", "server.pairing_worker"],
            input=msgpack.encode(replace(state, games={})),
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": search_path},
            timeout=TIMEOUT_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise Refusal("unavailable", "The round could not be paired. Try again.") from error
    return msgpack.decode(worker.stdout, type=Proposal)
