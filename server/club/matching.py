"""Which member a name stands for."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher
from string import digits

from domain.limits import MOST_SUGGESTIONS
from domain.refusal import Refusal
from server.club.schemas import NewMember
from server.identity.members import Member
from server.tournaments.roster.looks import is_patronymic, label_key, words_of

Words = tuple[str, ...]

# Low enough for "Аня Иванова" and "Иванова Анна", and too high for two children with one first name.
LIKE = 0.7


def name_key(name: str) -> Words:
    """The same in any order, case and punctuation."""
    return tuple(sorted(words_of(name))) or (name,)


def _short_key(name: str) -> Words:
    """Without the patronymic, which one list has and the next lacks."""
    words = name.split()
    return name_key(" ".join(words[:2])) if len(words) == 3 and is_patronymic(words[2]) else name_key(name)


_KEYS: tuple[Callable[[Member | NewMember], object], ...] = (
    lambda each: (name_key(each.name), label_key(each.group), label_key(each.club)),
    lambda each: (name_key(each.name), label_key(each.group)),
    # A class keeps its letter when it moves up.
    lambda each: (name_key(each.name), label_key(each.group).lstrip(digits), label_key(each.club)),
    lambda each: (name_key(each.name), label_key(each.club)),
    lambda each: name_key(each.name),
    lambda each: _short_key(each.name),
)


def matches(lines: Sequence[NewMember], members: Sequence[Member]) -> list[Member | None]:
    """The member whom each line of a class list stands for, and none twice.

    Namesakes are told apart by their class and club, and failing that by their order.
    """
    found = _named_by_id(lines, members)
    for key in _KEYS:
        taken = {member.id for member in found if member}
        free: defaultdict[object, list[Member]] = defaultdict(list)
        for member in members:
            if member.id not in taken:
                free[key(member)].append(member)
        for index, line in enumerate(lines):
            if found[index] or line.namesake:
                continue
            alike = free[key(line)]
            if same := next((each for each in alike if same_name(line.name, each.name)), None):
                alike.remove(same)
                found[index] = same
    return found


def _named_by_id(lines: Sequence[NewMember], members: Sequence[Member]) -> list[Member | None]:
    by_id, named = {each.id: each for each in members}, [line.member for line in lines if line.member]
    if not by_id.keys() >= set(named):
        raise Refusal("not_found", "There is no such member.")
    if len(set(named)) < len(named):
        raise Refusal("malformed", "Two lines cannot stand for one member.")
    return [by_id.get(line.member or "") for line in lines]


def similar(
    lines: Sequence[NewMember], found: Sequence[Member | None], members: Sequence[Member]
) -> list[str | None]:
    """Whom each line that matches nobody may still mean, as «Петров Боря» does «Петров Борис». None twice."""
    taken = {member.id for member in found if member}
    suggestions = Suggestions(each for each in members if each.id not in taken)
    ids: list[str | None] = []
    for line, member in zip(lines, found, strict=True):
        like = [] if member else suggestions.of(line.name, line.group)[0]
        ids.append(next((each.id for each in like if each.id not in ids), None))
    return ids


def same_name(one: str, other: str) -> bool:
    """Two patronymics that differ are two children's."""
    return name_key(one) in (name_key(other), _short_key(other)) or _short_key(one) == name_key(other)


class Suggestions:
    def __init__(self, members: Iterable[Member]) -> None:
        # A member is compared only with names that share the start of a word, or a long list would be slow.
        self._by_start: defaultdict[str, list[tuple[Member, Words]]] = defaultdict(list)
        for member in members:
            words = _short_key(member.name)
            for start in {word[:3] for word in words}:
                self._by_start[start].append((member, words))

    def of(self, name: str, group: str) -> tuple[list[Member], bool]:
        """The likeliest first, and whether that one alone has just this name."""
        words = _short_key(name)
        near = {each: other for word in words for each, other in self._by_start.get(word[:3], ())}
        likeness = {each: _likeness(words, other) for each, other in near.items()}
        like = [each for each in near if likeness[each] >= LIKE]
        same = [each for each in like if same_name(name, each.name)]
        classmates = [each for each in same if label_key(each.group) == label_key(group)]
        like.sort(key=lambda each: (each not in classmates, each not in same, -likeness[each], each.number))
        return like[:MOST_SUGGESTIONS], len(classmates or same) == 1


def _likeness(one: Words, other: Words) -> float:
    """Each word of the shorter name against its nearest in the other. An initial is nearly its word."""

    def of_words(a: str, b: str) -> float:
        if a != b and (a.startswith(b) or b.startswith(a)):
            return 0.8
        return SequenceMatcher(None, a, b).ratio()

    shorter, longer = sorted((one, other), key=len)
    return sum(max(of_words(word, each) for each in longer) for word in shorter) / len(shorter)
