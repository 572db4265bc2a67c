from domain.messages import Language, Phrase, said


class KnownError(Exception):
    """An error that input can cause. `phrase` is its words in any language, if it has more than English."""

    phrase: Phrase | None = None

    def say(self, language: Language) -> str:
        return self.phrase(language) if self.phrase else str(self)


class Refusal(KnownError):
    """A request that was understood and turned down. `code` is stable; `message` is for people."""

    def __init__(self, code: str, message: str | Phrase, rule: str | None = None) -> None:
        super().__init__(code, message, rule)
        self.code = code
        self.message = said(message, "en")
        self.phrase = message if callable(message) else None
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.message} (rule {self.rule})" if self.rule else self.message


def illegal(rule: str | None, message: str) -> Refusal:
    return Refusal("illegal", message, rule)
