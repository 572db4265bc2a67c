"""A tournament to try things on."""

import pytest
from msgspec.structs import replace

from domain.annotations import SeatArrived
from domain.commands import Resign
from domain.refusal import Refusal
from domain.tournament import commands as do
from domain.tournament.conduct import create
from domain.tournament.formats import FORMATS
from domain.tournament.settings import PRESETS
from domain.tournament.state import Outcome, Report
from replays.archive.recording import TournamentRecording


class Event(TournamentRecording):
    def __init__(self, players, seed="seed", preset="lesson", clubs=None, version=None, **changes):
        defaults = {"seeding": "listed", "tie_breaks": FORMATS[changes.get("format", "swiss")].tie_breaks}
        created = create("cup", seed, False, replace(PRESETS[preset], **defaults | changes), version)
        super().__init__(created)
        self.now = 0
        self.enter(players, clubs)

    def do(self, command):
        return self.give(command, now=self.now)

    def refusal(self, command):
        with pytest.raises(Refusal) as refused:
            self.do(command)
        return refused.value.code

    def entries(self, count, clubs=None):
        first = len(self.state.players) + 1
        return do.Enter(tuple(do.Entry(f"P{first + i}", clubs[i] if clubs else "") for i in range(count)))

    def enter(self, count=1, clubs=None):
        self.do(self.entries(count, clubs))

    @property
    def round(self):
        return len(self.state.rounds)

    def start(self, tables=None):
        if tables:
            self.do(do.SetPairing(self.round + 1, tuple(tables)))
        self.do(do.StartRound(self.round + 1, accept_repeats=True))
        return self.tables()

    def tables(self):
        return [table.players for table in self.state.rounds[-1].tables]

    def ends(self, game, places, absent=(), **ruling):
        before = self.state.games[game].report
        report = Report(before.seq + 1 if before else 100, "00", Outcome(places, absent), **ruling)
        return self.do(do.ReportGame(game, report))

    def resign(self, id, seat, arrived=(1, 2)):
        """Plays a real game, which this seat resigns."""
        game = self.open_game(id, "deal")
        for each in arrived:
            game.annotate(SeatArrived(each))
        game.give(seat, Resign(), "arbiter")
        self.report(game)
        return game

    def finish(self, strength=lambda player: -player):
        """The lower number wins, unless told otherwise."""
        while running := [(round, table) for round, table in self.state.open_tables()]:
            for round, table in running:
                strengths = [strength(player) for player in table.players]
                places = tuple(1 + sum(other > own for other in strengths) for own in strengths)
                self.do(do.EnterResult(round.number, table.number, places))

    def play(self, rounds=1, **how):
        for _ in range(rounds):
            self.start()
            self.finish(**how)
        return self
