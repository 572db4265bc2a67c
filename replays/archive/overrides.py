"""What people decided in a tournament, as opposed to its games and its regulations.

No check can say whether they were right, so `verify` counts these for its reader to ask about.
"""

from collections import Counter
from collections.abc import Sequence

from domain.tournament import events as ev
from domain.tournament.schedule import planned_rounds
from domain.tournament.settings import PlayOffPlan
from domain.tournament.state import Decider, Tournament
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
        "play-offs": sum(decider.method == "play_off" for decider in _deciders(state)),
        "disqualifications": sum(player.status == "disqualified" for player in state.players),
        "games opened but not in the archive": sum(game.report is None for game in state.games.values()),
    }
    counts |= _around_the_play_off(state)
    return {what: count for what, count in counts.items() if count}


def _deciders(state: Tournament) -> list[Decider]:
    """What is left of an earlier one among those who did not go on to the play-off is not counted again."""
    earlier = state.play_off.deciders if state.play_off else ()

    def is_left_of(old: Decider, new: Decider) -> bool:
        return new == Decider(old.method, tuple(each for each in old.order if each in new.order))

    return [*earlier, *(new for new in state.deciders if not any(is_left_of(old, new) for old in earlier))]


def _around_the_play_off(state: Tournament) -> dict[str, int]:
    play_off, announced = state.play_off, state.settings.play_off
    if play_off is None:
        return {"announced knockouts not played": int(bool(announced) and state.phase == "closed")}
    ranking = state.regulations.ranking(state)
    as_announced = announced and announced == PlayOffPlan(len(play_off.seeds), play_off.third_place)
    return {
        "knockouts not as announced": int(not as_announced),
        "rounds not played before the knockout": planned_rounds(state.before_play_off) - play_off.after,
        "players who had left and did not go on": len(play_off.passed_over),
        "players above the cut by a later change": sum(
            ranking.remark(player) == "missed_play_off" for player in ranking.places()
        ),
    }
