"""Ratings, by openskill's Bradley-Terry model, which takes a table as all of its pairs, as the points do."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from projections.club.events import ClubEvent

# The library starts everyone at 25.
_SCALE = 40


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25 / 3
    games: int = 0

    @property
    def rating(self) -> int:
        return round(_SCALE * self.mu)


class RatedEvent(NamedTuple):
    event: ClubEvent
    # Of its members, when it was over.
    skills: dict[str, Skill]


def rate(events: Sequence[ClubEvent], known: Sequence[RatedEvent] = ()) -> list[RatedEvent]:
    """In the order of play. What is `known` is taken over, up to the first event that has changed."""
    rated: list[RatedEvent] = []
    skills: dict[str, Skill] = {}
    unchanged = True
    for index, event in enumerate(sorted(events, key=lambda event: event.order)):
        unchanged = unchanged and index < len(known) and known[index].event == event
        rated.append(known[index] if unchanged else RatedEvent(event, _after(event, skills)))
        skills |= rated[-1].skills
    return rated


def _after(event: ClubEvent, before: Mapping[str, Skill]) -> dict[str, Skill]:
    """A guest or a bot is rated too, as a newcomer, and forgotten after the event."""
    from openskill.models import BradleyTerryFull

    model = BradleyTerryFull()
    skills = defaultdict(Skill, {player: before.get(id, Skill()) for player, id in event.members.items()})
    for places in _games(event):
        teams = [[model.rating(skills[player].mu, skills[player].sigma)] for player in places]
        for player, (new,) in zip(
            places, model.rate(teams, ranks=[*map(float, places.values())]), strict=True
        ):
            skills[player] = Skill(new.mu, new.sigma, skills[player].games + 1)
    return {member: skills[player] for player, member in event.members.items()}


def _games(event: ClubEvent) -> list[dict[int, int]]:
    """Each player's place at each table that was played: no bye, forfeit or void game."""
    tables: defaultdict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    for player in sorted(event.results.players, key=lambda player: player.player):
        for score in player.rounds:
            if score.table and score.place:
                tables[score.round, score.table][player.player] = score.place
    return [places for _, places in sorted(tables.items()) if len(places) > 1]
