"""What a game's records mean for its tournament. The server and the offline check read them alike."""

from collections.abc import Sequence

from domain.tournament.reports import GameLog
from domain.tournament.state import Report
from domain.tournament.versions import FIRST_VERSION, regulations_of
from replays.game_records import event_of
from replays.record import Record

_RELEVANT = {"game_created", "command_accepted", "player_resigned", "game_ended", "annotation"}


def report_of(records: Sequence[Record], version: int = FIRST_VERSION) -> Report | None:
    """None while the game runs. `version` is that of the tournament's regulations."""
    if not records:
        return None
    events = {record.seq: event_of(record) for record in records if record.type in _RELEVANT}
    return regulations_of(version).report(GameLog(records[-1].seq, records[-1].hash, events))
