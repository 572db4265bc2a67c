"""Scenarios and replays that several tests start from."""

import hashlib
import json

import msgspec
import rfc8785

from domain.scenario import Scenario
from replays.files import write_records
from server.bots.match import play_out

# 1>  K  .  B  <2
CORRIDOR = {
    "tiles": [{"at": [x, 0], "exits": "EW", "chest": False} for x in range(5)],
    "golems": [
        {"at": [0, 0], "facing": "E", "golem": "sword"},
        {"at": [4, 0], "facing": "W", "golem": "spear"},
    ],
    "knights": [[1, 0]],
    "tokens": [{"at": [3, 0], "token": "barrel"}],
}
# The sword has the spear at its mercy.
FACE_TO_FACE = CORRIDOR | {
    "golems": [
        {"at": [0, 0], "facing": "E", "golem": "sword"},
        {"at": [1, 0], "facing": "W", "golem": "spear", "damage": 1},
    ],
    "knights": [],
    "tokens": [],
}


def program(*lines):
    return {"type": "program", "lines": [line.split() for line in lines]}


STAND_STILL = program("left", "right", "left", "right")
MEET_THE_KNIGHT = program("forward", "left", "right", "wait")


def random_replay(seed, players=2, **scenario):
    entrants = [{"name": f"Бот {seat}", "bot": "random"} for seat in range(1, players + 1)]
    game = play_out(msgspec.convert({"seed": str(seed), "players": entrants, **scenario}, Scenario))
    return write_records(game.records())


def parsed(replay):
    return [json.loads(line) for line in replay.splitlines()]


def dumped(records):
    return b"".join(json.dumps(record).encode() + b"\n" for record in records)


def rechained(records):
    """What a forger would do: number, salt and hash the records again. It shares no code with the product."""
    previous, seed, forged = bytes(32), records[0]["data"].get("seed"), []
    for seq, record in enumerate(records, start=1):
        data = dict(record["data"])
        if "salt" in data:
            data["salt"] = hashlib.sha256(f"{seed}/salt/{seq}".encode()).hexdigest()[:32]
        body = {"seq": seq, "time": record["time"], "type": record["type"], "data": data}
        previous = hashlib.sha256(previous + rfc8785.dumps(body)).digest()
        forged.append({**body, "hash": previous.hex()})
    return forged
