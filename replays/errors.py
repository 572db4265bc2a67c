class Unreadable(Exception):
    """The input is not in the format at all."""


class CheckFailed(Exception):
    """The input was read, and is not what it claims to be. `seq` is the first record that fails."""

    def __init__(self, seq: int, reason: str) -> None:
        super().__init__(seq, reason)
        self.seq = seq
        self.reason = reason

    def __str__(self) -> str:
        return f"fails at seq {self.seq}: {self.reason}"
