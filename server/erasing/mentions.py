"""Whether a text mentions a child, and not someone else with a name like theirs."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from itertools import pairwise, permutations
from typing import NamedTuple

from server.erasing.name_forms import WORD, forms_of, plain
from server.tournaments.roster.looks import is_patronymic

_SURNAME = re.compile(r"\w{2,}(?:ов|ев|ин|ын|[сц]к|енко)\w{0,3}|\w{3,}(?:ov|ev|in)a?", re.IGNORECASE)
# Forms of names that are also everyday words. Alone, they need a capital.
_EVERYDAY = "will may mark bill van der поле поля полю полей тема темы теме тему света свете мая коли"
_NEED_A_CAPITAL = frozenset(map(plain, _EVERYDAY.split()))

Span = tuple[int, int]


class Mention(NamedTuple):
    """It is `sure` if it has two words of the name, and they fit nobody else."""

    spans: list[Span]
    sure: bool


class _Word(NamedTuple):
    typed: str
    plain: str
    span: Span

    @property
    def is_initial(self) -> bool:
        return len(self.plain) == 1 and self.typed.isupper()


class Name:
    def __init__(self, parts: Iterable[frozenset[str]]) -> None:
        self._parts = list(parts)
        self.forms = frozenset[str]().union(*self._parts)
        self.is_one_word = len(self._parts) == 1

    def has(self, one: _Word, other: _Word) -> bool:
        """Two of its words, in either order. One may be an initial."""
        if max(len(one.plain), len(other.plain)) < 2 or self.forms.isdisjoint([one.plain, other.plain]):
            return False
        return any(_fits(one, a) and _fits(other, b) for a, b in permutations(self._parts, 2))


def _fits(word: _Word, part: frozenset[str]) -> bool:
    return word.plain in part or (word.is_initial and any(form.startswith(word.plain) for form in part))


def _words_in(text: str) -> list[_Word]:
    return [_Word(found[0], plain(found[0]), found.span()) for found in WORD.finditer(text)]


class Mentions:
    """`others` are everyone else's names, each with the event that has it, if any."""

    def __init__(
        self, names: Collection[str], events: Collection[str], others: Iterable[tuple[str, str | None]]
    ) -> None:
        forms = cache(forms_of)
        self._names = [Name(map(forms, WORD.findall(name))) for name in names]
        self._forms = frozenset[str]().union(*(name.forms for name in self._names))
        words = [word for name in names for word in WORD.findall(name)]
        # A third word that is a patronymic tells nobody apart. A second may be a surname.
        fathers = {word for name in names for word in WORD.findall(name)[2:] if is_patronymic(word)}
        self._lone = {form for word in words if word not in fathers for form in forms(word)}
        self._events = events
        alike = ((list(map(forms, WORD.findall(name))), event) for name, event in others)
        # Only names that share a word with the child's can matter. They are kept by each of their forms.
        self._others: dict[str, list[tuple[Name, str | None]]] = {}
        for parts, event in alike:
            if any(not part.isdisjoint(self._forms) for part in parts):
                other = Name(parts), event
                for form in other[0].forms:
                    self._others.setdefault(form, []).append(other)

    def in_text(self, text: str, event: str | None) -> Mention | None:
        """`event` is where it was typed."""
        words = _words_in(text)
        if self._forms.isdisjoint(word.plain for word in words):
            return None
        found: set[_Word] = set()
        of_others: set[_Word] = set()
        sure = False
        for pair in pairwise(words):
            if self._forms.isdisjoint(word.plain for word in pair):
                continue
            bearers = self._bearers_of(*pair)
            is_namesakes = event is not None and event in bearers and event not in self._events
            if any(name.has(*pair) for name in self._names) and not is_namesakes:
                found.update(pair)
                sure |= not bearers
            elif bearers and (is_namesakes or _are_one_name(text, *pair)):
                of_others.update(pair)
        found.update(word for word in words if word not in of_others and self._counts_alone(word, event))
        return Mention(sorted(word.span for word in found), sure) if found else None

    def in_name(self, typed: str, in_part: bool) -> Mention | None:
        """For a field that holds a name or a title, where a relative's surname is no mention.

        With `in_part`, it may be one word of the child's name and nothing more, if nobody else has that word.
        """
        words = _words_in(typed)
        pairs = [pair for pair in pairwise(words) if any(name.has(*pair) for name in self._names)]
        if pairs:
            sure = not any(self._bearers_of(*pair) for pair in pairs)
            return Mention(sorted({word.span for pair in pairs for word in pair}), sure)
        lone = self._lone if in_part else {f for name in self._names if name.is_one_word for f in name.forms}
        if len(words) == 1 and words[0].plain in lone and words[0].plain not in self._others:
            return Mention([words[0].span], False)
        return None

    def _bearers_of(self, one: _Word, other: _Word) -> set[str | None]:
        """The events of the others whose name has both words."""
        whole = [word for word in (one, other) if not word.is_initial]
        fewest = min((self._others.get(word.plain, []) for word in whole), key=len, default=[])
        return {event for name, event in fewest if name.has(one, other)}

    def _counts_alone(self, word: _Word, event: str | None) -> bool:
        if word.plain not in self._lone or len(word.plain) < 2 or word.plain.isdecimal():
            return False
        has_capital = not word.typed.islower()
        if event in self._events:
            return has_capital or (len(word.plain) > 2 and word.plain not in _NEED_A_CAPITAL)
        return word.plain not in self._others and (has_capital or bool(_SURNAME.fullmatch(word.typed)))


def _are_one_name(text: str, one: _Word, other: _Word) -> bool:
    """In "Иванова, Мария" they may be two children."""
    between = text[one.span[1] : other.span[0]].strip(" \u00a0-'’")
    return not between or (between == "." and len(one.plain) == 1)
