"""The audit page's check of receipts."""

from domain.value import Value
from projections.explain import Explainer
from projections.language import N_, translator
from replays import strict_json
from replays.errors import Unreadable
from replays.notes import BadSignature
from replays.receipts import Receipt
from replays.scenario_file import read_command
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


class Finding(Value, frozen=True):
    good: bool
    text: str
    commands: tuple[str, ...] = ()


def check(audited: AuditedGame, key: str, text: str) -> Finding:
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
    verdict = _(
        "The receipts agree with the log. The server signed for this history up to record {seq} of {total}.",
        seq=vouched,
        total=len(audited.records),
    )
    if unsigned := [note for note in rulings_in(audited.records) if note > vouched]:
        verdict += " " + _("No receipt covers the ruling in record {seq}.", seq=unsigned[-1])
    ours = [each for each in receipts if each.game == explainer.story.created.game and each.command]
    return Finding(True, verdict, tuple(_signed_command(explainer, receipt) for receipt in ours))


def _signed_command(explainer: Explainer, receipt: Receipt) -> str:
    _, words = translator(explainer.language, __name__), explainer.words
    command = words.command(read_command(strict_json.parse(receipt.command or "")))
    giver = words.player(receipt.seat) if receipt.seat else _("Arbiter")
    return f"{giver}: {command}"
