"""How large a list may be, and how one is refused."""

from projections.language import Language, translator
from replays.errors import Unreadable

MEGABYTE = 1024 * 1024
MAX_BYTES = 2 * MEGABYTE
MAX_UNPACKED_BYTES = 30 * MEGABYTE
MAX_MARKUP_BYTES = 5 * MEGABYTE
MAX_PLAYERS = 2000
MAX_ROWS = 10_000
MAX_COLUMNS = 200
MAX_CELLS = 200_000
MAX_NAME_LENGTH = 200
MAX_LABEL_LENGTH = 120


class UnreadableRoster(Unreadable):
    def __init__(self, message: str, **values: object) -> None:
        self.message = message
        self.values = values
        super().__init__(self.in_language("en"))

    def in_language(self, language: Language) -> str:
        return translator(language, __name__)(self.message, **self.values)
