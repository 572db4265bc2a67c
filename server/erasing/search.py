"""Finds what a vault holds of one child. The vault may be the server's, or a backup's."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import msgspec

from server.club.matching import same_name
from server.erasing.mentions import Mention, Mentions
from server.erasing.schemas import Place
from server.identity.members import MEMBER_OF, MEMBERS, Member
from server.identity.people import REAL_NAMES, TYPED_NAMES
from server.identity.staff import ARBITERS
from server.store.sealed_texts import GAME_TEXTS, TOURNAMENT_TEXTS, text_in
from server.tournaments.personal_data import PROTOCOLS

# Stored values, by kind and key.
Vault = Mapping[str, Mapping[str, str]]
Key = tuple[str, str]

KINDS = [
    each.kind
    for each in (
        MEMBERS,
        MEMBER_OF,
        ARBITERS,
        REAL_NAMES,
        TYPED_NAMES,
        PROTOCOLS,
        GAME_TEXTS,
        TOURNAMENT_TEXTS,
    )
]


class Text(NamedTuple):
    key: Key
    place: Place
    event: str | None
    text: str
    mention: Mention

    @property
    def id(self) -> str:
        return "/".join(self.key)


def event_of(id: str) -> str | None:
    """The id of a tournament's game or player begins with the tournament's."""
    event, dash, _ = id.partition("-")
    return event if dash else None


class Names:
    """Everyone whom a vault knows."""

    def __init__(self, vault: Vault) -> None:
        self.members = MEMBERS.decoded(vault[MEMBERS.kind])
        self.member_of = MEMBER_OF.decoded(vault[MEMBER_OF.kind])
        self.real = REAL_NAMES.decoded(vault[REAL_NAMES.kind])
        self.typed = TYPED_NAMES.decoded(vault[TYPED_NAMES.kind])

    def players_of(self, member: str) -> list[str]:
        spare = [person for each in self.duplicates_of(member) for person in each.spare_players]
        linked = [person for person, id in self.member_of.items() if id == member]
        return linked + [person for person in spare if person not in self.member_of]

    def duplicates_of(self, member: str) -> list[Member]:
        return [each for each in self.members.values() if each.merged_into == member]

    def of(self, member: str | None, persons: Collection[str]) -> list[str]:
        names = [self.members[member].name] if member else []
        names += [each[person] for person in persons for each in (self.real, self.typed) if person in each]
        return list(dict.fromkeys(filter(None, names)))

    def namesakes(self, names: Collection[str], persons: Collection[str]) -> list[str]:
        """The players of the same name whom no link says to be someone else."""
        return [
            person
            for person, name in self.real.items()
            if person not in persons and person not in self.member_of and _is_among(name, names)
        ]

    def has_other_member(self, names: Collection[str], member: str | None) -> bool:
        return any(id != member and _is_among(each.name, names) for id, each in self.members.items())


def _is_among(name: str, names: Collection[str]) -> bool:
    return bool(name) and any(same_name(name, each) for each in names)


class Search:
    """`persons` are the child's ids as a player."""

    def __init__(
        self, vault: Vault, known: Names, member: str | None, persons: Collection[str], names: Collection[str]
    ) -> None:
        self._vault, self._persons, self._names = vault, persons, names
        self._others = known.real.keys() - set(persons)
        others = [(known.real[person], event_of(person)) for person in self._others]
        others += [(each.name, None) for id, each in known.members.items() if id != member]
        events = set(filter(None, map(event_of, persons)))
        # A name that was typed for a seat or a link is someone else's, unless it reads as the child's.
        alone = Mentions(names, events, ())
        others += [
            (name, event_of(person))
            for person, name in known.typed.items()
            if person not in persons and not alone.in_name(name, in_part=True)
        ]
        self.mentions = Mentions(names, events, others)
        self.texts = sorted(self._texts_in(vault), key=lambda each: (not each.mention.sure, each.key))

    def to_erase(self, vault: Vault, keep: Collection[str]) -> list[Key]:
        """A backup may hold texts and names that the server no longer has."""
        gone = {
            kind: {key: value for key, value in vault[kind].items() if self._vault[kind].get(key) != value}
            for kind in KINDS
        }
        texts = [each for each in self.texts if each.key[1] in vault[each.key[0]] and each.id not in keep]
        texts += self._texts_in(gone | {ARBITERS.kind: dict(vault[ARBITERS.kind])})
        persons = [
            person
            for person, name in REAL_NAMES.decoded(gone[REAL_NAMES.kind]).items()
            if person not in self._others
            and person not in self._vault[MEMBER_OF.kind]
            and _is_among(name, self._names)
        ]
        names = [
            (kind, person)
            for kind in (REAL_NAMES.kind, TYPED_NAMES.kind)
            for person in (*self._persons, *persons)
            if person in vault[kind]
        ]
        return sorted({*names, *(each.key for each in texts)})

    def counts(self, keep: Collection[str]) -> dict[Place, int]:
        return dict(Counter(each.place for each in self.texts if each.id not in keep))

    def _texts_in(self, vault: Vault) -> Iterator[Text]:
        for key, stored in vault[TOURNAMENT_TEXTS.kind].items():
            event, text = key.partition("/")[0], text_in(stored)
            if found := self.mentions.in_text(text, event):
                yield Text((TOURNAMENT_TEXTS.kind, key), "event", event, text, found)
        for key, stored in vault[GAME_TEXTS.kind].items():
            games_event, text = event_of(key.partition("/")[0]), text_in(stored)
            if found := self.mentions.in_text(text, games_event):
                yield Text((GAME_TEXTS.kind, key), "game", games_event, text, found)
        for person, name in TYPED_NAMES.decoded(vault[TYPED_NAMES.kind]).items():
            if person not in self._persons and person not in self._others:
                is_staff = person in vault[ARBITERS.kind]
                if found := self.mentions.in_name(name, in_part=not is_staff):
                    place: Place = "staff" if is_staff else "seat"
                    yield Text((TYPED_NAMES.kind, person), place, event_of(person), name, found)
        for event, stored in vault[PROTOCOLS.kind].items():
            for text in _strings_in(msgspec.json.decode(stored)):
                if found := self.mentions.in_name(text, in_part=False):
                    yield Text((PROTOCOLS.kind, event), "protocol", event, text, found)
                    break


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(each)
