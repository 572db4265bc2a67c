class Refusal(Exception):
    """A request that was understood and turned down. `code` is stable; `message` is for people."""

    def __init__(self, code: str, message: str, rule: str | None = None) -> None:
        super().__init__(code, message, rule)
        self.code = code
        self.message = message
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.message} (rule {self.rule})" if self.rule else self.message


def illegal(rule: str | None, message: str) -> Refusal:
    return Refusal("illegal", message, rule)
