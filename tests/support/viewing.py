"""Games for the viewer's tests."""

from functools import cache

from msgspec import Raw
from msgspec.structs import replace

from domain import annotations as a
from domain.scenario import Entrant, OptionChanges, Scenario
from replays.files import write_records
from server.bots.match import play_out

HOSTILE = "<img src=x onerror=alert(1)>"
CLOSING = "</script><script>alert(2)</script>"
NAMES = ("Лиса", HOSTILE, CLOSING)
ARBITER = a.Official("o1", HOSTILE)
REASON = a.VaultRef("n1", "00")


def recording(seed="viewer", names=NAMES, rounds=3):
    players = tuple(Entrant(name, bot="random") for name in names)
    return play_out(Scenario(players, seed=seed, options=OptionChanges(rounds=rounds, tokens=2)))


@cache
def records_of(seed="viewer", names=NAMES, rounds=3):
    return tuple(recording(seed, names, rounds).records())


def annotated(*annotations):
    game = recording()
    for annotation in annotations:
        game.annotate(annotation)
    return game.records()


def first_seq(records, type_):
    return next(record.seq for record in records if record.type == type_)


def tampered(records, seq):
    """The same records, but for one whose rule was changed afterwards."""
    changed = replace(
        records[seq - 1], data=Raw(bytes(records[seq - 1].data).replace(b'"rule":"', b'"rule":"X'))
    )
    return [*records[: seq - 1], changed, *records[seq:]]


def saved(folder, records):
    path = folder / "game.jsonl"
    path.write_bytes(write_records(records))
    return path
