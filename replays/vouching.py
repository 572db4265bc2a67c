"""Holds a replay against receipts: is this the history that the server vouched for?"""

import re
from collections.abc import Sequence
from typing import Any, Literal

import msgspec

from domain.annotations import ResultEntered, Ruled
from domain.events import CommandAccepted
from domain.limits import MAX_KEY_FILE_LENGTH, MAX_RECEIPTS
from replays import strict_json
from replays.errors import CheckFailed, Unreadable
from replays.files import as_text
from replays.game_records import event_of
from replays.notes import VerifierKey
from replays.receipts import Receipt
from replays.record import Record, canonical

Conflict = Literal["other_game", "cut_short", "rewritten", "other_command"]

_SIGNATURE = "\u2014 "
_KEY = re.compile(r"[^\s+\"]+\+[0-9a-f]{8}\+[A-Za-z0-9+/=]+")


class NotVouchedFor(CheckFailed):
    """A receipt with a good signature says something else than the replay does."""

    def __init__(self, conflict: Conflict, seq: int, reason: str) -> None:
        super().__init__(seq, reason)
        self.conflict = conflict


def read_key(content: bytes) -> VerifierKey:
    """The key alone, or a saved page or JSON answer that holds exactly one."""
    text = as_text(content)
    found = set(_KEY.findall(text)) if len(text) <= MAX_KEY_FILE_LENGTH else set()
    return VerifierKey.parse(found.pop() if len(found) == 1 else text)


def read_notes(content: bytes) -> list[str]:
    """One note, several in a row as the page downloads them, or the JSON of an acknowledgement."""
    text = as_text(content).strip()
    if text.startswith("{"):
        text = _note_in(strict_json.parse(text)).strip()
    notes: list[list[str]] = [[]]
    for line in (line.rstrip(" \r") for line in text.split("\n")):
        if notes[-1] and notes[-1][-1].startswith(_SIGNATURE) and not line.startswith(_SIGNATURE):
            notes.append([])
        if line or notes[-1]:
            notes[-1].append(line)
    if len(notes) > MAX_RECEIPTS:
        raise Unreadable(f"the file holds more than {MAX_RECEIPTS} receipts")
    return ["\n".join(lines) + "\n" for lines in notes]


def _note_in(answer: dict[str, Any]) -> str:
    note = answer.get("receipt")
    if not isinstance(note, str):
        raise Unreadable("the JSON has no `receipt`")
    if "seq" in answer and f"\nseq {answer['seq']}\n" not in note:
        raise Unreadable("the acknowledgement's `seq` is not the one in its receipt")
    return note


def open_receipts(notes: Sequence[str], key: VerifierKey) -> list[Receipt]:
    """Raises BadSignature for a note that this key did not sign as it stands."""
    return [Receipt.parse(key.open(note)) for note in notes]


def check_receipts(records: Sequence[Record], receipts: Sequence[Receipt]) -> int:
    """The last `seq` that the receipts vouch for. `records` must have passed `verify`."""
    game = msgspec.json.decode(records[0].data).get("game")
    ours = sorted((receipt for receipt in receipts if receipt.game == game), key=lambda r: r.head)
    if not ours:
        this = f"game {game}" if game else "no server's game"
        raise NotVouchedFor(
            "other_game", 1, f"the receipt is for game {receipts[0].game}, and this is {this}"
        )
    agreed = 0
    for receipt in ours:
        _check(records, receipt, agreed)
        agreed = receipt.head.seq
    return agreed


def _check(records: Sequence[Record], receipt: Receipt, agreed: int) -> None:
    seq = receipt.head.seq
    if seq > len(records):
        reason = f"the server signed for {seq} records, so this replay was cut short or rewritten"
        raise NotVouchedFor("cut_short", len(records) + 1, reason)
    if seq < 1 or records[seq - 1].hash != receipt.head.hash:
        reason = f"the server signed another history: it was rewritten between seq {agreed + 1} and seq {seq}"
        raise NotVouchedFor("rewritten", seq, reason)
    if receipt.command is not None and _last_command(records[:seq]) != (receipt.seat, receipt.command):
        reason = "the server signed for another command than the one that it recorded"
        raise NotVouchedFor("other_command", seq, reason)


def _last_command(records: Sequence[Record]) -> tuple[int | None, str] | None:
    for event in map(event_of, reversed(records)):
        if isinstance(event, CommandAccepted):
            return event.seat, canonical(event.command).decode()
    return None


def rulings_in(records: Sequence[Record]) -> list[int]:
    """Their seqs. Anyone can chain a ruling on to a replay, so only a later receipt vouches for one."""
    notes = (record for record in records if record.type == "annotation")
    return [record.seq for record in notes if isinstance(event_of(record), Ruled | ResultEntered)]
