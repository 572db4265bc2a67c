"""The audit page's check of receipts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from domain.value import Value
from projections.explain import Explainer
from projections.language import N_, translator
from replays import strict_json
from replays.errors import Unreadable
from replays.notes import BadSignature
from replays.receipts import Receipt
from replays.record import Record
from replays.scenario_file import read_command
from replays.server_log import NotTheLog, check_against_log
from replays.vouching import NotVouchedFor, check_receipts, open_receipts, read_key, read_notes, rulings_in
from server.disputes.audited_game import AuditedGame

_CONFLICTS = {
    "other_game": N_("These receipts are for another game."),
    "cut_short": N_(
        "The server signed for more records than there are here: from record {seq} on, they are missing."
    ),
    "rewritten": N_("The history was rewritten. Up to record {seq}, the server signed for another one."),
    "other_command": N_("At record {seq}, the server signed for one command and recorded another."),
}
_DIFFERENCES = {
    "added_ruling": N_(
        "The ruling in record {seq} is not in this server's log. Someone added it to the file."
    ),
    "lacks_ruling": N_(
        "The file lacks the ruling in record {seq} of this server's log. It was cut short, or saved "
        "before it."
    ),
    "other_records": N_("From record {seq} on, the file is not this server's log."),
}


class Finding(Value, frozen=True):
    """It is `good` if nothing speaks against the log. What is `unproven` is to be read before `text`."""

    good: bool
    text: str
    commands: tuple[str, ...] = ()
    unproven: tuple[str, ...] = ()


class ServersCopy(NamedTuple):
    """`log` is this server's of the same game, if it may be compared, and `key` its public key."""

    log: Sequence[Record] | None
    key: str


def check(audited: AuditedGame, key: str, text: str, server: ServersCopy) -> Finding:
    _ = translator(audited.language, __name__)
    explainer, failure = audited.explainer()
    if failure:
        return Finding(
            False,
            _("The log fails the check at record {seq}, so no receipt can vouch for it.", seq=failure.seq),
        )
    try:
        verifier = read_key(key.encode())
    except Unreadable:
        return Finding(False, _("That is not a server's key. Copy the whole of it."))
    try:
        receipts = open_receipts(read_notes(text.encode()), verifier)
        vouched = check_receipts(audited.records, receipts)
    except Unreadable:
        return Finding(False, _("That is not a file of receipts, or it is damaged."))
    except BadSignature:
        return Finding(
            False, _("The signature does not match. The receipt was changed, or another key signed it.")
        )
    except NotVouchedFor as conflict:
        return Finding(False, _(_CONFLICTS[conflict.conflict], seq=conflict.seq))
    try:
        later = None if server.log is None else check_against_log(audited.records, server.log)
    except NotTheLog as found:
        if found.shared < vouched and str(verifier) == server.key:
            text = _(
                "The server's own log was changed. It signed for record {seq} as the file has it.",
                seq=found.shared + 1,
            )
            return Finding(False, text)
        return Finding(False, _(_DIFFERENCES[found.difference], seq=found.seq))
    verdict = _(
        "The receipts agree with the log. The server signed for this history up to record {seq} of {total}.",
        seq=vouched,
        total=len(audited.records),
    )
    if later is not None:
        verdict += " " + _("Every record here is in this server's own log.")
    ours = [each for each in receipts if each.game == explainer.story.created.game and each.command]
    commands = tuple(_signed_command(explainer, receipt) for receipt in ours)
    return Finding(True, verdict, commands, tuple(_unproven(audited, vouched, later)))


def _unproven(audited: AuditedGame, vouched: int, later: int | None) -> Iterator[str]:
    """`later` counts the server's records beyond these, if it has the game."""
    _, total = translator(audited.language, __name__), len(audited.records)
    for seq in rulings_in(audited.records[vouched:]):
        yield _("No receipt covers the ruling in record {seq}.", seq=seq)
    if vouched < total:
        yield _("No receipt covers what follows record {seq}.", seq=vouched)
    if later is None:
        yield _(
            "A ruling after record {seq} may have been cut off. No receipt would show that, and this server "
            "has no finished log of the game to compare.",
            seq=total,
        )
    elif later:
        yield _("This server's log goes on after record {seq}, though with no ruling.", seq=total)


def _signed_command(explainer: Explainer, receipt: Receipt) -> str:
    _, words = translator(explainer.language, __name__), explainer.words
    command = words.command(read_command(strict_json.parse(receipt.command or "")))
    giver = words.player(receipt.seat) if receipt.seat else _("Arbiter")
    return f"{giver}: {command}"
