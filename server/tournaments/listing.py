"""The list of events, in which a championship stands once, and its search."""

import re
from collections import defaultdict
from datetime import date
from functools import lru_cache
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from domain.limits import MAX_SEARCH_LENGTH
from projections.language import LANGUAGES
from projections.read_models.tournaments import TOURNAMENT_LIST
from projections.tournament.championship import championship_title
from server.games.hidden_events import hidden_events
from server.identity.name_search import plain
from server.store.base import Store
from server.tournaments import wording
from server.tournaments.schemas import Summary

_Words = Annotated[
    str, Meta(max_length=MAX_SEARCH_LENGTH, description="Words that are all in the title or the dates.")
]


class Wanted(Struct, frozen=True):
    """Other parameters are passed over."""

    find: _Words = ""
    hidden: Annotated[bool, Meta(description="The hidden events instead. For the organiser.")] = False


class ListedEvent(NamedTuple):
    """A tournament, or a championship's sections in order."""

    tournaments: list[Summary]

    @property
    def title(self) -> str:
        return championship_title(self.tournaments[0].title, self.tournaments[0].section)

    @property
    def address(self) -> str:
        first = self.tournaments[0]
        return f"/championships/{first.section.championship}" if first.section else f"/tournaments/{first.id}"

    @property
    def moments(self) -> tuple[int, int]:
        """Its first round and its latest. Before round 1, an event goes by the day that it was created."""
        started = [at for each in self.tournaments for at in (each.first_round_at, each.last_round_at) if at]
        known = started or [self.tournaments[0].created]
        return min(known), max(known)


async def listed_events(store: Store, wanted: Wanted) -> list[ListedEvent]:
    """The newest first."""
    hidden = await hidden_events(store)
    by_event: defaultdict[str, list[Summary]] = defaultdict(list)
    for row in await store.select(TOURNAMENT_LIST, "ORDER BY created DESC, id"):
        if (row.id in hidden) == wanted.hidden and not row.is_removed:
            by_event[row.championship or row.id].append(msgspec.convert(row, Summary, from_attributes=True))
    events = [ListedEvent(sorted(each, key=_section_number)) for each in by_event.values()]
    words = plain(wanted.find).split()
    return [event for event in events if _matches(event, words)] if words else events


def _section_number(tournament: Summary) -> int:
    return tournament.section.number if tournament.section else 0


def _matches(event: ListedEvent, words: list[str]) -> bool:
    """A number matches only a whole number, or "Week 2" would find every event of 2026."""
    days = {wording.date_of(moment) for moment in event.moments}
    titles = " ".join(each.title for each in event.tournaments)
    text = plain(" ".join([titles, *map(_spellings, days)]))
    numbers = {*re.findall(r"\d+", titles), *(str(n) for day in days for n in (day.day, day.year))}
    return all(word in numbers if word.isdecimal() else word in text for word in words)


@lru_cache(maxsize=4096)
def _spellings(day: date) -> str:
    in_words = (wording.formatted(day, "d MMMM LLLL y", language) for language in LANGUAGES)
    return " ".join([*in_words, day.isoformat(), f"{day:%d.%m.%Y} {day.day}.{day:%m.%y}"])
