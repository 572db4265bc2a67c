"""What `verify` can prove of one game beyond the rules: by receipts, and by the server's own log."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from replays.errors import CheckFailed
from replays.receipts import Receipt
from replays.record import Record
from replays.server_log import check_against_log
from replays.vouching import check_receipts, rulings_in

# A game's records by its id, or none if the server lacks it.
Logs = Callable[[str], Sequence[Record]]


class Proof(NamedTuple):
    """`vouched` is the last `seq` that a receipt covers."""

    vouched: int
    unproven: list[str]


def proof_of(
    game: str | None, records: Sequence[Record], receipts: Sequence[Receipt], logs: Logs | None
) -> Proof:
    """Raises CheckFailed if a receipt or the log says otherwise."""
    vouched, unproven = 0, []
    if receipts:
        vouched = check_receipts(records, receipts)
        unproven += [f"the ruling at seq {seq} is unproven" for seq in rulings_in(records[vouched:])]
        if vouched < len(records):
            unproven.append(f"no receipt covers what follows seq {vouched}")
    if logs is None:
        if receipts:
            unproven.append(f"a ruling after seq {len(records)} may have been cut off, which --db would show")
        return Proof(vouched, unproven)
    log = logs(game) if game else ()
    if not log:
        raise CheckFailed(1, "the database has no such game")
    if later := check_against_log(records, log):
        unproven.append(f"the server's log has {later} later records, though no ruling among them")
    return Proof(vouched, unproven)


def leading_with(unproven: Sequence[str], facts: Sequence[str]) -> str:
    told = "; ".join(facts)
    return f"NOT PROVEN: {'; '.join(unproven)}. Otherwise {told}" if unproven else told
