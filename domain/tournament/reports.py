"""What a game's events mean for its tournament."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from domain.annotations import ResultEntered, Ruled, SeatArrived
from domain.events import CommandAccepted, GameCreated, GameEnded, PlayerResigned
from domain.evolve import Event
from domain.rulings import answers_to_flags, ruling_in_force
from domain.tournament.results import ranked
from domain.tournament.rounds import walkover
from domain.tournament.state import Outcome, Report


class GameLog(NamedTuple):
    """A game up to the record with this `seq` and `hash`."""

    seq: int
    hash: str
    # By seq: its creation, commands, resignations, end and annotations. The moves are left out.
    events: dict[int, Event]


def report(log: GameLog) -> Report | None:
    """None while the game runs."""
    events = list(log.events.values())
    ended = next((event for event in events if isinstance(event, GameEnded)), None)
    if ended is None and not any(isinstance(event, Ruled) and event.verdict == "void" for event in events):
        return None
    in_force = ruling_in_force(log.events.items())
    ruling = in_force.note if in_force else None
    if ruling and ruling.verdict == "changed" and ruling.places:
        outcome = ranked(ruling.places, ())
    elif ended is None or (ruling and ruling.verdict == "void"):
        outcome = Outcome()
    else:
        outcome = ranked(ended.places, absent_seats(events))
    open_flags = [flag for flag, answer in answers_to_flags(log.events.items()).items() if answer is None]
    ruled = ruling is not None and ruling.verdict != "stands"
    return Report(log.seq, log.hash, outcome, ruled, len(open_flags))


def with_attendance(report: Report, log: GameLog) -> Report:
    """Version 2 lets neither a ruling nor an early resignation turn an absence into a game."""
    events = list(log.events.values())
    return _with_absent_left_last(report, events) if report.ruled else _with_unseen_winner(report, events)


def _with_absent_left_last(report: Report, events: Sequence[Event]) -> Report:
    """A ruling gives only places. It excuses an absent seat by putting it first, or above one that came."""
    absent = _absent_before_ruling(events)
    places = dict(enumerate(report.outcome.places, 1))
    last_present = max((place for seat, place in places.items() if seat not in absent), default=1)
    kept = tuple(seat for seat, place in places.items() if seat in absent and place >= max(last_present, 2))
    return replace(report, outcome=replace(report.outcome, absent=kept))


def _absent_before_ruling(events: Sequence[Event]) -> set[int]:
    """A typed result outranks the log, since the game may have been played away from the phones."""
    late, not_yet_late = _attendance(events)
    absent = at_ruling = late | not_yet_late
    for event in events:
        match event:
            case ResultEntered(places=places) if places and not event.standing:
                absent = set(event.absent)
            case Ruled(verdict="changed"):
                at_ruling = absent
    return at_ruling


def _with_unseen_winner(report: Report, events: Sequence[Event]) -> Report:
    """If the others all left before the winner came, no game was played: they have forfeited it."""
    _, not_yet_late = _attendance(events)
    if len(not_yet_late) != 1:
        return report
    (winner,), seats = not_yet_late, len(report.outcome.places)
    others = tuple(seat for seat in range(1, seats + 1) if seat != winner)
    return replace(report, outcome=walkover(seats, others), unseen=winner)


def absent_seats(events: Sequence[Event]) -> tuple[int, ...]:
    """The seats that had not come by the time that they were resigned or the game ended."""
    absent, _ = _attendance(events)
    return tuple(sorted(absent))


def _attendance(events: Sequence[Event]) -> tuple[set[int], set[int]]:
    """The seats that came too late or never, and those that had not come but still had time."""
    awaited: set[int] = set()
    too_late: set[int] = set()
    for event in events:
        match event:
            case GameCreated(scenario=scenario):
                awaited = {seat for seat, player in enumerate(scenario.players, 1) if not player.bot}
            case SeatArrived(seat=seat) | CommandAccepted(seat=int(seat), by="seat"):
                awaited.discard(seat)
            case PlayerResigned(seat=seat) if seat in awaited:
                too_late.add(seat)
            case GameEnded(reason="resignation"):
                # The other left before the grace period was over, so whoever remains was not yet late.
                return too_late, awaited - too_late
            case GameEnded():
                break
    return awaited | too_late, set()
