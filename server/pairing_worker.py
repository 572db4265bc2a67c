"""Pairs one round: a tournament on standard input, the proposal on standard output.

It stands outside `server.tournaments`, so that starting it does not load the web server.
"""

import sys

from msgspec import msgpack

from domain.tournament.pairing import propose
from domain.tournament.state import Tournament

if __name__ == "__main__":
    tournament = msgpack.decode(sys.stdin.buffer.read(), type=Tournament)
    sys.stdout.buffer.write(msgpack.encode(propose(tournament)))
