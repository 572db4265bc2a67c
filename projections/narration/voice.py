"""The words that all sentences share.

A nickname has no known gender and cannot be declined. So the Russian is in the present tense, and a name
is either the subject or follows a declined noun: «Голем игрока Лиса».
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from projections.language import N_, Language, translator
from projections.rulebook import name_of

Data = Mapping[str, Any]


class Voice:
    def __init__(self, names: Sequence[str], language: Language) -> None:
        self.names = names
        self.language: Language = language
        self._ = translator(language, __name__)
        self.ngettext = self._.ngettext

    def has_seat(self, seat: object) -> bool:
        return type(seat) is int and 1 <= seat <= len(self.names)

    def name(self, seat: int) -> str:
        """An annotation may name a seat that the game lacks. Namesakes are told apart by their seats."""
        if not self.has_seat(seat):
            return self._("Seat {seat}", seat=seat)
        name = self.names[seat - 1]
        return name if self.names.count(name) == 1 else f"{name} ({seat})"

    def say(self, message: str, data: Data, /, **values: object) -> str:
        """Translates a marked message, and fills it from the record. `{name}` is the record's seat."""
        name = self.name(data["seat"]) if data.get("seat") is not None else ""
        return self._(message, **{**data, "name": name, **values})

    def seats(self, seats: Iterable[int]) -> str:
        return self.listed([self.name(seat) for seat in seats])

    def listed(self, words: Sequence[str]) -> str:
        if len(words) < 2:
            return "".join(words)
        return self._("{first} and {last}", first=", ".join(words[:-1]), last=words[-1])

    def word(self, kind: str, key: str) -> str:
        return name_of(kind, key, self.language)

    def card(self, card: str | None) -> str:
        if card is None:
            return self._("an empty place")
        return self._("“{card}”", card=self.word("card", card))

    def line(self, cards: Sequence[str | None]) -> str:
        """One line of a program: Attack, or Condition (Attack / Left)."""
        first, *rest = [self.word("card", card) if card else self._(_EMPTY) for card in cards]
        if not rest or cards[0] is None:
            return first
        return f"{first} ({(' / ' if cards[0] == 'condition' else ', ').join(rest)})"


_EMPTY = N_("empty")

Teller = Callable[[Voice, Data], str]


def always(message: str) -> Teller:
    return lambda voice, data: voice.say(message, data)


def by_field(field: str, messages: Mapping[Any, str]) -> Teller:
    return lambda voice, data: voice.say(messages[data[field]], data)
