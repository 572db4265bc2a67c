"""The list of events: what is hidden from it, and its search."""

import re
from datetime import date
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from domain.limits import MAX_SEARCH_LENGTH
from projections.language import LANGUAGES
from projections.read_models.tournaments import TOURNAMENT_LIST
from server.games.hidden_events import hidden_events
from server.identity.name_search import plain
from server.store.base import Store
from server.tournaments import wording
from server.tournaments.schemas import Summary


class Wanted(Struct, frozen=True):
    """Other parameters are passed over."""

    find: Annotated[
        str, Meta(max_length=MAX_SEARCH_LENGTH, description="Words that are all in the title or the dates.")
    ] = ""
    hidden: Annotated[bool, Meta(description="The hidden events in place of the others; organiser only.")] = (
        False
    )


async def listed_events(store: Store, wanted: Wanted) -> list[Summary]:
    """The newest first."""
    hidden, rows = (
        await hidden_events(store),
        await store.select(TOURNAMENT_LIST, "ORDER BY created DESC, id"),
    )
    shown = [row for row in rows if (row.id in hidden) == wanted.hidden]
    events = msgspec.convert(shown, list[Summary], from_attributes=True)
    words = plain(wanted.find).split()
    return [event for event in events if _matches(event, words)] if words else events


def moments_of(event: Summary) -> tuple[int, int]:
    """Its first round and its latest. Before round 1, an event goes by the day that it was created."""
    return event.first_round_at or event.created, event.last_round_at or event.created


def _matches(event: Summary, words: list[str]) -> bool:
    """A number matches only a whole number, or "Week 2" would find every event of 2026."""
    days = {wording.date_of(moment) for moment in moments_of(event)}
    text = plain(" ".join([event.title, *map(_spellings, days)]))
    numbers = set(re.findall(r"\d+", plain(event.title))) | {
        str(n) for day in days for n in (day.day, day.year)
    }
    return all(word in numbers if word.isdecimal() else word in text for word in words)


def _spellings(day: date) -> str:
    in_words = (wording.formatted(day, "d MMMM LLLL y", language) for language in LANGUAGES)
    return " ".join([*in_words, day.isoformat(), f"{day:%d.%m.%Y}"])
