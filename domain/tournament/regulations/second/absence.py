"""Nobody gains by not playing: absences, byes, pairing and places."""

from collections import ChainMap
from collections.abc import Mapping

from domain.tournament import absences, reports, rounds
from domain.tournament import commands as do
from domain.tournament.events import Event
from domain.tournament.evolve import fold
from domain.tournament.formats import FORMATS
from domain.tournament.formats.base import TournamentFormat
from domain.tournament.formats.second import SECOND_FORMATS
from domain.tournament.ranking.order import Ranking
from domain.tournament.ranking.scores import Score, without_games_of
from domain.tournament.ranking.second import SecondRanking
from domain.tournament.regulations.first import Handlers, Regulations
from domain.tournament.state import Report, Tournament

HANDLERS: Handlers = {do.GiveHalfPoint: absences.give_half_point}


class Absence(Regulations):
    formats: Mapping[str, TournamentFormat] = ChainMap(SECOND_FORMATS, FORMATS)
    resigns_on_cardboard = True

    def decide(self, state: Tournament, command: do.AnyCommand, now: int, pair: rounds.Pair) -> list[Event]:
        events = super().decide(state, command, now, pair)
        if events and isinstance(command, do.Withdraw | do.Disqualify):
            events = events + absences.on_leaving(fold(state, events, 0), command)
        return events if state.phase == "closed" else events + absences.forfeit_unseen_winners(state, events)

    def report(self, log: reports.GameLog) -> Report | None:
        report = super().report(log)
        return report and reports.with_attendance(report, log)

    def scores(self, state: Tournament, player: int) -> list[Score]:
        return without_games_of(state.format.left_out(state), player, super().scores(state, player))

    def ranking(self, state: Tournament) -> Ranking:
        return SecondRanking(state)
