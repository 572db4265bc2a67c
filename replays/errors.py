from domain.messages import Phrase, said
from domain.refusal import KnownError


class Unreadable(KnownError):
    """The input is not in the format at all. `line` counts from 1, if one line is to blame."""

    def __init__(self, reason: str | Phrase = "", line: int | None = None) -> None:
        super().__init__(reason)
        self.phrase = reason if callable(reason) else None
        self.line = line

    def __str__(self) -> str:
        reason = said(self.args[0], "en")
        return f"line {self.line}: {reason}" if self.line else reason


class CheckFailed(KnownError):
    """The input was read, and is not what it claims to be. `seq` is the first record that fails."""

    def __init__(self, seq: int, reason: str) -> None:
        super().__init__(seq, reason)
        self.seq = seq
        self.reason = reason

    def __str__(self) -> str:
        return f"fails at seq {self.seq}: {self.reason}"
