"""The server's signature on a closed tournament's last record, whose hash covers the whole event."""

import re
from typing import NamedTuple

from domain.limits import MAX_SIGNATURE_BYTES
from domain.tournament.state import Tournament
from replays.archive.files import ArchiveReader
from replays.archive.verify import ArchiveFailed, VerifiedArchive
from replays.errors import Unreadable
from replays.notes import BadSignature, Signer, VerifierKey, split_note
from replays.record import Head
from replays.vouching import read_notes

SIGNATURE = "signature.txt"

_TEXT = re.compile(
    r"parobots closed tournament 1\ntournament (\S+)\nseq ([0-9]{1,15})\nhash ([0-9a-f]{64})\n"
)


class Closing(NamedTuple):
    tournament: str
    head: Head

    def text(self) -> str:
        return (
            f"parobots closed tournament 1\ntournament {self.tournament}\n"
            f"seq {self.head.seq}\nhash {self.head.hash}\n"
        )

    @classmethod
    def parse(cls, text: str) -> "Closing":
        match = _TEXT.fullmatch(text)
        if match is None:
            raise Unreadable("the note is not the signature of a closed tournament")
        return cls(match[1], Head(int(match[2]), match[3]))


def signature_of(state: Tournament, head: Head, signer: Signer) -> str | None:
    """None while the event is open, since its standings are not final."""
    return signer.sign(Closing(state.id, head).text()) if state.phase == "closed" else None


def check_signature(archive: ArchiveReader, verified: VerifiedArchive, key: VerifierKey | None) -> None:
    """Without a key, this shows only that the note speaks of this history."""
    try:
        note, *others = read_notes(archive.read(SIGNATURE, MAX_SIGNATURE_BYTES))
        if others:
            raise Unreadable("the file holds more than one note")
        signed = Closing.parse(key.open(note) if key else split_note(note)[0])
    except (BadSignature, Unreadable) as error:
        raise ArchiveFailed(SIGNATURE, str(error)) from None
    if signed.tournament != verified.state.id:
        raise ArchiveFailed(SIGNATURE, f"it is for tournament {signed.tournament[:64]}, not for this one")
    if signed.head.seq != verified.head.seq:
        reason = f"it is for {signed.head.seq} records, and the archive has {verified.head.seq}"
        raise ArchiveFailed(SIGNATURE, reason)
    if signed.head != verified.head:
        raise ArchiveFailed(SIGNATURE, "it is for another last hash, so the history was rewritten")
