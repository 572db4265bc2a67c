"""`verify` pairs every round again, so a change to these fails old archives, and needs a new format."""

from hashlib import sha256

import pytest

from tests.domain.tournament.event import Event


def fingerprint(players, **settings):
    clubs = [f"Club {player % 5}" for player in range(players)]
    event = Event(players, seeding="lot", rounds=5, version=1, clubs=clubs, clubs_apart=True, **settings)
    event.play(4, strength=lambda player: player * event.round % 3)
    tables = [[table.players for table in round.tables] for round in event.state.rounds]
    return sha256(repr(tables).encode()).hexdigest()[:12]


@pytest.mark.parametrize(
    ("players", "settings", "kept"),
    [
        (6, {}, "1cd11fa1f983"),
        (151, {}, "d82155872eb5"),
        (22, {"table_size": 4}, "6a8e9a680dac"),
        (9, {"format": "round_robin"}, "f5712f1bb41f"),
        (13, {"format": "knockout"}, "7329e04b44a9"),
    ],
)
def test_released_pairings_never_change(players, settings, kept):
    assert fingerprint(players, **settings) == kept
