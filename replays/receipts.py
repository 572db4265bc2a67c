"""What the server vouches for: a game's history up to one record, and who said what to get there."""

import re
from typing import NamedTuple

from replays.errors import Unreadable
from replays.record import Head

_TEXT = re.compile(
    r"parobots receipt 1\ngame (\S+)\nseq ([0-9]{1,15})\nhash ([0-9a-f]{64})\n"
    r"(?:seat ([0-9]|arbiter)\ncommand (.+)\n)?"
)


class Receipt(NamedTuple):
    """`command` is canonical JSON, and `seat` its giver. The receipt for a game's end has neither."""

    game: str
    head: Head
    seat: int | None = None
    command: str | None = None

    def text(self) -> str:
        text = f"parobots receipt 1\ngame {self.game}\nseq {self.head.seq}\nhash {self.head.hash}\n"
        return f"{text}seat {self.seat or 'arbiter'}\ncommand {self.command}\n" if self.command else text

    @classmethod
    def parse(cls, text: str) -> "Receipt":
        match = _TEXT.fullmatch(text)
        if match is None:
            raise Unreadable("the note is not a Parobots receipt")
        game, seq, hash_, seat, command = match.groups()
        return cls(game, Head(int(seq), hash_), int(seat) if seat and seat.isdigit() else None, command)
