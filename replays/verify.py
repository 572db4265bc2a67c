"""Checks a game's records: the chain, the seed, and that the rules give exactly these records."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec import UNSET, Raw
from msgspec.structs import replace

from domain.chance import Chance, Written, digest
from domain.commands import Draw
from domain.decide import Decision, chance_of, decide, open_game
from domain.events import FORMAT, CommandAccepted, GameCreated
from domain.evolve import Event, evolve
from domain.refusal import Refusal
from domain.rulesets import ruleset_named
from domain.state import State
from projections.secrets import TYPES_WITH_SECRETS
from replays import strict_json
from replays.errors import CheckFailed, Unreadable
from replays.game_records import event_of, salted
from replays.record import EMPTY_CHAIN, Record, canonical, check_link, record_type
from replays.recording import local_seed

KNOWN_FORMATS = (FORMAT,)


class Verified(NamedTuple):
    created: GameCreated
    state: State


def verify(records: Sequence[Record]) -> Verified:
    """Raises CheckFailed for the first record that fails, or Unreadable for an unknown format."""
    created = _creation(records[0])
    seed = None if created.seed is UNSET else created.seed
    chance = Written(_written_draws(records)) if seed is None else chance_of(created)
    due: deque[Event] = deque()
    state: State | None = None
    previous = EMPTY_CHAIN.hash
    for seq, record in enumerate(records, start=1):
        check_link(record, seq, previous)
        previous = record.hash
        if not due:
            if state and record.type == "annotation":
                state = evolve(state, _annotation(record))
                continue
            events, state, _ = _decided(record, state, created, chance)
            due.extend(events)
        event = salted(due.popleft(), seq, seed) if record.type in TYPES_WITH_SECRETS else due.popleft()
        if record.type != record_type(type(event)) or record.data != Raw(canonical(event)):
            raise CheckFailed(seq, _difference(record, event))
    if due:
        missing = record_type(due[0].__class__)
        raise CheckFailed(
            len(records) + 1, f"the file stops among a command's consequences; {missing} is missing"
        )
    assert state is not None
    return Verified(created, state)


def sound_part(records: Sequence[Record]) -> tuple[Sequence[Record], CheckFailed | None]:
    """The records before the first that fails, which are safe to draw, and the failure."""
    try:
        verify(records)
    except CheckFailed as failure:
        return records[: failure.seq - 1], failure
    return records, None


def _creation(record: Record) -> GameCreated:
    if record.type == "game_created":
        version = strict_json.convert(strict_json.parse(bytes(record.data)), dict[str, Any]).get("format")
        if type(version) is not int or version not in KNOWN_FORMATS:
            raise Unreadable(f"format {str(version)[:20]} is unknown; a newer Parobots may read it")
    check_link(record, 1, EMPTY_CHAIN.hash)
    created = event_of(record)
    if not isinstance(created, GameCreated):
        raise CheckFailed(1, "the first record must be game_created")
    if fault := _fault_in(created):
        raise CheckFailed(1, fault)
    return replace(created, salt=UNSET)


def _fault_in(created: GameCreated) -> str | None:
    scenario = created.scenario
    try:
        ruleset_named(created.ruleset)
    except Refusal as unknown:
        return unknown.message
    if (created.origin == "server") != (created.game is not UNSET):
        return "a server's game has an id, and no other game has"
    if created.origin == "cardboard" or (created.origin == "whatif" and created.seed is UNSET):
        seeded = (created.seed, created.seed_hash, scenario.seed, scenario.decks)
        return (
            None if all(part is UNSET for part in seeded) else "a cardboard game has no seed or stacked deck"
        )
    if created.seed is UNSET or created.seed_hash != digest(created.seed):
        return "the seed does not match seed_hash"
    if (scenario.seed is not UNSET or created.origin == "local") and created.seed != local_seed(scenario):
        return "the seed is not the scenario's"
    return None


def _written_draws(records: Sequence[Record]) -> Iterator[Draw]:
    for record in records:
        # A malformed record is reported when its turn comes, so that the first failure is the one named.
        with suppress(CheckFailed):
            event = event_of(record)
            if isinstance(event, CommandAccepted) and isinstance(event.command, Draw):
                yield event.command


def _annotation(record: Record) -> Event:
    data = strict_json.parse(bytes(record.data))
    if not isinstance(data, dict) or not isinstance(data.get("kind"), str):
        raise CheckFailed(record.seq, "an annotation needs a kind")
    if strict_json.canonical(data) != bytes(record.data):
        raise CheckFailed(record.seq, "the hash is not that of the record's canonical form")
    return event_of(record)


def _decided(record: Record, state: State | None, created: GameCreated, chance: Chance) -> Decision:
    try:
        if state is None:
            return open_game(created, chance)
        given = event_of(record)
        if not isinstance(given, CommandAccepted) or isinstance(given.command, Draw):
            raise CheckFailed(record.seq, f"no rule calls for this {record.type} record")
        return decide(state, given.seat, given.command, chance, given.by)
    except Refusal as refusal:
        raise CheckFailed(record.seq, f"against the rules: {refusal}") from None


def _difference(record: Record, event: Event) -> str:
    due_type = record_type(type(event))
    if record.type != due_type:
        return f"the rules give {due_type} here, not {record.type[:64]!r}"
    written, due = _fields(record.data), _fields(canonical(event))
    name = min((name for name in written | due if written.get(name) != due.get(name)), default="")
    return (
        f"in {due_type}, {name[:64]!r} is {written.get(name, 'missing')[:100]}, "
        f"but the rules give {due.get(name, 'no such field')[:100]}"
    )


def _fields(data: bytes | Raw) -> dict[str, str]:
    return {name: canonical(value).decode() for name, value in msgspec.json.decode(data, type=dict).items()}
