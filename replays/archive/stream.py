"""A tournament's records: reading them back, and checking that its commands give exactly these."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from domain.box import FIRST_RULESET
from domain.refusal import Refusal
from domain.rulesets import all_rulesets
from domain.tournament import events as ev
from domain.tournament.decide import decide, require_authority
from domain.tournament.evolve import begin, fold_timed
from domain.tournament.regulations import VERSIONS
from domain.tournament.state import Report, Tournament
from domain.tournament.versions import FIRST_VERSION, UNKNOWN_REGULATIONS
from replays.errors import CheckFailed, Unreadable
from replays.record import EMPTY_CHAIN, EventDecoder, Record, canonical, check_link, record_type

event_of = EventDecoder(ev.EVENT_TYPES)


class CheckedStream(NamedTuple):
    state: Tournament
    # Every report of each finished game.
    reports: dict[str, list[Report]]


def state_after(records: Sequence[Record], state: Tournament | None = None) -> Tournament:
    """Folds a stream from its start, or the records that follow `state`.

    Refuses a tournament that a newer Parobots began.
    """
    if state is None:
        _require_known(records[0])
        created = event_of(records[0])
        assert isinstance(created, ev.TournamentCreated)
        state, records = begin(created), records[1:]
    return fold_timed(state, ((event_of(record), record.time) for record in records))


def check_stream(records: Sequence[Record]) -> CheckedStream:
    """Decides every command again, the pairings included."""
    state = _created(records[0])
    reports: dict[str, list[Report]] = {}
    due: deque[ev.Event] = deque()
    # Folded a command at a time, since each fold copies the list of games.
    checked: list[tuple[ev.Event, int]] = []
    for seq, record in enumerate(records[1:], start=2):
        check_link(record, seq, records[seq - 2].hash)
        if not due:
            due.extend(_decided(state, record))
        event = due.popleft()
        _compare(record, event)
        checked.append((event, record.time))
        if isinstance(event, ev.GameReported):
            reports.setdefault(event.game, []).append(event.report)
        if not due:
            state, checked = fold_timed(state, checked), []
    if due:
        raise CheckFailed(len(records) + 1, "the stream stops among a command's consequences")
    return CheckedStream(state, reports)


def _created(record: Record) -> Tournament:
    if record.type != record_type(ev.TournamentCreated):
        raise CheckFailed(1, "the first record must be tournament_created")
    try:
        _require_known(record)
    except Refusal as refusal:
        raise Unreadable(str(refusal)) from None
    check_link(record, 1, EMPTY_CHAIN.hash)
    event = event_of(record)
    assert isinstance(event, ev.TournamentCreated)
    state = begin(event)
    try:
        state.regulations.check_creation(event)
    except Refusal as refusal:
        raise CheckFailed(1, f"against the regulations: {refusal}") from None
    return state


def _require_known(created: Record) -> None:
    """Reads the record untyped, since a newer version's may have fields that this one lacks."""
    data = msgspec.json.decode(created.data)
    for what, named, known in (
        ("format", data.get("format"), [ev.FORMAT]),
        ("regulations version", data.get("regulations", FIRST_VERSION), list(VERSIONS)),
        ("ruleset", data.get("ruleset", FIRST_RULESET), [each.name for each in all_rulesets()]),
    ):
        if named not in known:
            raise Refusal(
                UNKNOWN_REGULATIONS, f"{what} {str(named)[:20]} is unknown; a newer Parobots may read it"
            )


def _decided(state: Tournament, record: Record) -> list[ev.Event]:
    given = event_of(record)
    if not isinstance(given, ev.TournamentCommand):
        raise CheckFailed(record.seq, f"no command calls for this {record.type} record")
    if bool(given.staff) != (given.by in state.regulations.staff_commands):
        raise CheckFailed(record.seq, "a command of the staff names who gave it, and no other command does")
    try:
        require_authority(state, given.by, given.command)
        return [given, *decide(state, given.command, record.time)]
    except Refusal as refusal:
        raise CheckFailed(record.seq, f"against the regulations: {refusal}") from None


def _compare(record: Record, event: ev.Event) -> None:
    due_type = record_type(type(event))
    if record.type != due_type:
        raise CheckFailed(record.seq, f"the regulations give {due_type} here, not {record.type[:64]!r}")
    if bytes(record.data) != canonical(event):
        raise CheckFailed(record.seq, f"this {due_type} is not the one that the regulations give")
