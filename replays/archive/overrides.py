"""What people decided in a tournament, as opposed to its games and its regulations.

No check can say whether they were right, so `verify` counts these for its reader to ask about.
"""

from collections import Counter
from collections.abc import Sequence

from domain.tournament import events as ev
from domain.tournament.schedule import planned_rounds
from domain.tournament.state import Tournament
from replays.archive.stream import event_of
from replays.record import Record


def overrides(state: Tournament, records: Sequence[Record]) -> dict[str, int]:
    events = [event_of(record) for record in records]
    kinds = Counter(type(event) for event in events)
    results = [table.result for round in state.rounds for table in round.tables if table.result]
    ended = state.phase in ("appeals", "closed") and state.rounds
    counts = {
        "results typed in by the organiser": sum(result.source == "organiser" for result in results),
        "results changed by a ruling": sum(result.source == "ruling" for result in results),
        "revisions of the final standings": len(state.revisions),
        "rulings that wait for the organiser": len(state.held_rulings),
        "tables stopped": kinds[ev.TableStopped],
        "rounds taken back": kinds[ev.RoundTakenBack],
        "rounds seated by hand": sum(isinstance(each, ev.RoundStarted) and each.by_hand for each in events),
        "tables seated again": kinds[ev.TableReseated],
        "rounds not played": planned_rounds(state) - len(state.rounds) if ended else 0,
        "winners left out of the bracket": kinds[ev.BracketKept],
        "half points for missed rounds": sum(len(round.half_points) for round in state.rounds),
        "play-offs": sum(decider.method == "play_off" for decider in state.deciders),
        "disqualifications": sum(player.status == "disqualified" for player in state.players),
        "games opened but not in the archive": sum(game.report is None for game in state.games.values()),
    }
    return {what: count for what, count in counts.items() if count}
