"""What the reader had to guess or leave out, so that nothing is misread in silence."""

from collections.abc import Sequence

from msgspec import Struct

from projections.language import Translator

LONGEST_QUOTE = 80


class Note(Struct, frozen=True):
    code: str
    # As the spreadsheet numbers them, from 1.
    rows: tuple[int, ...]
    message: str


class Notes:
    def __init__(self, translate: Translator) -> None:
        self.translate = translate
        self.all: list[Note] = []

    def add(self, code: str, message: str, rows: Sequence[int] = (), /, **values: object) -> None:
        quoted = {name: _shortened(str(value)) for name, value in values.items()}
        text = self.translate(message, rows=_shortened(", ".join(map(str, rows))), **quoted)
        self.all.append(Note(code, tuple(rows), text))


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}…"
