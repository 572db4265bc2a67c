"""A tournament played in memory, with no server and no clock."""

from collections.abc import Sequence

from domain.decide import creation
from domain.tournament.commands import AnyCommand, ReportGame
from domain.tournament.decide import decide
from domain.tournament.events import Actor, Event, TournamentCommand, TournamentCreated
from domain.tournament.evolve import begin, fold
from domain.tournament.games import link_for, scenario_of
from replays.archive.files import ArchiveWriter
from replays.archive.reports import report_of
from replays.record import EMPTY_CHAIN, Record, head_of, seal
from replays.recording import Recording


class TournamentRecording:
    def __init__(self, created: TournamentCreated) -> None:
        self.state = begin(created)
        self.records = seal([created], EMPTY_CHAIN, 0)
        self.replays: dict[str, Sequence[Record]] = {}

    def give(self, command: AnyCommand, by: Actor = "organiser", now: int = 0) -> list[Event]:
        events = decide(self.state, command, now)
        if events:
            self.records += seal([TournamentCommand(by, command), *events], head_of(self.records[-1]), now)
            self.state = fold(self.state, events, now)
        return events

    def open_game(self, id: str, seed: str) -> Recording:
        game = self.state.games[id]
        scenario, link = scenario_of(self.state, game), link_for(self.state, game)
        return Recording(creation(scenario, "server", seed, id, link, ruleset=self.state.ruleset))

    def report(self, game: Recording) -> None:
        id, records = str(game.created.game), game.records()
        report = report_of(records, self.state.version)
        assert report, "the game is still running"
        self.give(ReportGame(id, report), "server")
        self.replays[id] = records

    def archive(self) -> bytes:
        writer = ArchiveWriter(self.records)
        for game, records in self.replays.items():
            writer.add_game(game, records)
        return writer.finish()
