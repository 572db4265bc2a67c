"""One line of a sheet, read word by word. Punctuation only parts the words, so any will do."""

import json
import re
import unicodedata
from collections import deque
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from domain.geometry import Place
from domain.limits import MAX_SHEET_DIGITS, MAX_SHEET_LINE_LENGTH
from replays.scoresheet.errors import IllegalSheet, Source, UnreadableSheet
from replays.scoresheet.phrase import Phrase, _, joined
from replays.scoresheet.words import FILLERS, Key, Words

MAX_LINE_LENGTH = MAX_SHEET_LINE_LENGTH  # a public name
MAX_DIGITS = MAX_SHEET_DIGITS  # a public name
MAX_QUOTED = 40

QUOTED = r'"(?:[^"\\]|\\.)*"|«[^«»]*»|[“„][^„”“]*[”“]'
_DASH = "[-‐‑‒–—−]"
_TOKEN = re.compile(
    rf"""(?P<comment>(?:\#|//).*)
    |(?P<quoted>{QUOTED})
    |(?P<number>{_DASH}?[0-9]+)
    |(?P<loose_dash>{_DASH}\s+(?=[0-9]))
    |(?P<word>[^\W\d_]+)
    |(?P<bar>[/|])
    |(?P<gap>[\s.,:;=()\[\]*×№_'"!>→\x1a]|{_DASH})
    |(?P<other>\\?.)""",
    re.VERBOSE,
)


class Token(NamedTuple):
    kind: str
    text: str
    end: int


class Cursor:
    def __init__(self, source: Source) -> None:
        self.source = source
        # What the line should look like, once its first word is known.
        self.example: Phrase = joined([])
        if len(source.text) > MAX_SHEET_LINE_LENGTH:
            raise UnreadableSheet(
                Source(source.number, source.text[:MAX_QUOTED]),
                _("The line is longer than {limit} characters.", limit=MAX_SHEET_LINE_LENGTH),
                _("Write each step on a line of its own."),
            )
        self._text = visible(source.text)
        self._read_to = 0
        self._tokens = deque(
            Token(str(found.lastgroup), found[0], found.end())
            for found in _TOKEN.finditer(self._text)
            if found.lastgroup not in ("gap", "comment") and FILLERS.exactly(found[0]) != "and"
        )

    def __bool__(self) -> bool:
        return bool(self._tokens)

    def peek(self, kind: str) -> str | None:
        return self._tokens[0].text if self._tokens and self._tokens[0].kind == kind else None

    def take(self, kind: str) -> str | None:
        if self.peek(kind) is None:
            return None
        token = self._tokens.popleft()
        self._read_to = max(self._read_to, token.end)
        return token.text

    def lead_with(self, words: Words[str]) -> None:
        """Reads “2 раунд” as “раунд 2”, and “1: pass” as “pass 1”."""
        if self.peek("number") and len(self._tokens) > 1 and words.exactly(self._tokens[1].text):
            self._tokens[0], self._tokens[1] = self._tokens[1], self._tokens[0]

    def second(self) -> str:
        """What follows the next word or number, if anything does."""
        return self._tokens[1].text if len(self._tokens) > 1 else ""

    def take_west(self) -> bool:
        """The Russian З, for west, looks like a 3. It is one where it cannot be half of a place."""
        return self.peek("number") == "3" and self.numbers_ahead() % 2 == 1 and bool(self.take("number"))

    def rest(self) -> str:
        """The remaining text as it was typed, comment and all."""
        self._tokens.clear()
        return self._text[self._read_to :]

    def holds(self, kind: str) -> bool:
        return any(token.kind == kind for token in self._tokens)

    def numbers_ahead(self) -> int:
        return len(list(takewhile(lambda token: token.kind == "number", self._tokens)))

    def skip(self, *fillers: str) -> None:
        while FILLERS.exactly(self.peek("word") or "") in fillers:
            self.take("word")

    def skip_past(self, mark: str) -> None:
        end = self._text.index(mark)
        self._tokens = deque(token for token in self._tokens if token.end > end)

    def number(self) -> int:
        digits = self.take("number")
        if digits is None:
            raise self.expected(_("a number"))
        if len(digits) > MAX_SHEET_DIGITS + 1:
            raise self.misread(_("The number {number} is too long.", number=digits[:MAX_QUOTED]))
        return int(re.sub(_DASH, "-", digits))

    def figure(self, least: int, most: int, rule: str) -> int:
        self.take("loose_dash")
        number = self.number()
        if not least <= number <= most:
            raise IllegalSheet(
                self.source,
                _("The number {number} is not allowed here.", number=number),
                _("Write one from {least} to {most}.", least=least, most=most),
                rule,
            )
        return number

    def place(self) -> Place:
        if self.numbers_ahead() < 2:
            self.take("number")
            raise self.expected(_("a place as two numbers"))
        return self.number(), self.number()

    def word(self, words: Words[Key]) -> Key:
        word = self.take("word")
        if word is None:
            raise self.expected(_("one of: {words}", words=words.choices()))
        meanings = words.meanings(word)
        if len(meanings) > 1:
            raise UnreadableSheet(
                self.source,
                _(
                    "“{word}” may mean any of: {words}.",
                    word=word,
                    words=joined(map(words.__getitem__, meanings), ", "),
                ),
                _("Write more of the word."),
            )
        if not meanings:
            raise self.unknown(word, words)
        return meanings[0]

    def finish(self) -> None:
        if self._tokens:
            raise self.expected(_("the end of the line"))

    def unknown(self, word: str, words: Words[Key]) -> UnreadableSheet:
        nearest = words.nearest(word)
        return UnreadableSheet(
            self.source,
            _("The word “{word}” is not known here.", word=word[:MAX_QUOTED]),
            _("Did you mean “{word}”?", word=words[nearest])
            if nearest
            else _("Write one of: {words}. A comment begins with // or #.", words=words.choices()),
        )

    def expected(self, wanted: Phrase) -> UnreadableSheet:
        if not self._tokens:
            return self.misread(_("The line ends too soon. It needs {wanted}.", wanted=wanted))
        if self.peek("loose_dash"):
            return UnreadableSheet(
                self.source,
                _("The dash may or may not be a minus."),
                _("Put it right against the number, or delete it."),
            )
        found = self._tokens[0].text[:MAX_QUOTED]
        return self.misread(_("“{found}” stands where the line needs {wanted}.", found=found, wanted=wanted))

    def misread(self, cause: Phrase) -> UnreadableSheet:
        return UnreadableSheet(self.source, cause, _("For example: “{line}”.", line=self.example))


def visible(text: str) -> str:
    """Without byte-order marks, soft hyphens and the like, and with `ё` and `й` as one character each."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", "".join(char for char in text if unicodedata.category(char) != "Cf"))


def unquoted(quoted: str) -> str:
    with suppress(ValueError):
        text: str = json.loads(quoted)
        text.encode()  # An escape can spell half a character, which no record may hold.
        return text
    return quoted[1:-1]
