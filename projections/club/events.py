"""A closed event, as a club sees it."""

from typing import NamedTuple

from projections.read_models.final_results import FinalPlayer, FinalResults


class ClubEvent(NamedTuple):
    results: FinalResults
    # The members' ids, by their numbers as its players.
    members: dict[int, str]

    @property
    def order(self) -> tuple[int, str]:
        return self.results.time, self.results.tournament

    @property
    def field(self) -> int:
        """How many have a place."""
        return sum(1 for player in self.results.players if player.place)

    def of_members(self) -> dict[str, FinalPlayer]:
        return {
            self.members[each.player]: each for each in self.results.players if each.player in self.members
        }
