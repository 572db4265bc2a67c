"""A second version of the regulations, which only the tests register. It differs at every point."""

from collections import ChainMap
from typing import ClassVar

from msgspec.structs import replace

from domain.refusal import Refusal
from domain.tournament import commands as do
from domain.tournament import events as ev
from domain.tournament.ranking.order import Ranking, split
from domain.tournament.regulations import VERSIONS

LATEST = VERSIONS[max(VERSIONS)]


class SwissWithIdleByes(type(LATEST.formats["swiss"])):
    def bye_points(self, state):
        return 0.0


class PlayersFirst(Ranking):
    """Among those with the same points, whoever has played a game is ahead."""

    def by_merit(self, levels):
        played = {player for player, row in self.table.items() if any(s.kind == "played" for s in row)}
        return split(super().by_merit(levels), played.__contains__)


def withdraw_and_hold(state, command):
    events = LATEST.handlers[do.Withdraw](state, command)
    return events and [*events, ev.Held()]


class NextRegulations(type(LATEST)):
    version = LATEST.version + 1
    formats: ClassVar = ChainMap({"swiss": SwissWithIdleByes()}, LATEST.formats)
    handlers: ClassVar = ChainMap({do.Withdraw: withdraw_and_hold}, LATEST.handlers)

    def require_settled(self, state):
        super().require_settled(state)
        if not state.rounds:
            raise Refusal("too_few_players", "Nothing has been played.")

    def scenario(self, settings, players):
        scenario = super().scenario(settings, players)
        return replace(scenario, clock=replace(scenario.clock, resign_idle=True))

    def report(self, log):
        """Whoever never came is beaten, but not marked absent."""
        report = super().report(log)
        return report and replace(report, outcome=replace(report.outcome, absent=()))

    def ranking(self, state):
        return PlayersFirst(state)


def make_current(monkeypatch):
    monkeypatch.setitem(VERSIONS, NextRegulations.version, NextRegulations())
    return NextRegulations.version
