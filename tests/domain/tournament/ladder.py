"""A fourth format, which only the tests register."""

from domain.tournament.formats.base import FixedFormat
from domain.tournament.lots import by_seeding


class Ladder(FixedFormat):
    """Neighbours play, and a winner from below takes the higher rung. Places go by the rungs."""

    name = "ladder"
    title = "Ladder"
    summary = "Beat your neighbour to climb."
    ranking_note = "Places go by the rungs."

    def round_count(self, players):
        return players

    def pair(self, state):
        rungs, first = self.rungs(state), len(state.rounds) % 2
        resting = [(rungs[0],)] * first
        return (*resting, *(tuple(rungs[at : at + 2]) for at in range(first, len(rungs), 2)))

    def merit(self, state, player, points):
        return -self.rungs(state).index(player)

    def rungs(self, state):
        if not state.rounds:
            return by_seeding(state, state.active())
        return [player for table in state.rounds[-1].tables for player in _winner_first(table)]


def _winner_first(table):
    climbed = table.result and table.result.outcome.places == (2, 1)
    return table.players[::-1] if climbed else table.players
