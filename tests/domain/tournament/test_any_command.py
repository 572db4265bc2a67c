"""Whatever is asked at whatever moment, the answer is events or a refusal."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from domain.refusal import Refusal
from domain.tournament import commands as do
from domain.tournament.formats import FORMATS
from domain.tournament.schedule import next_due
from domain.tournament.state import Outcome, Report
from projections.tournament.forecast import estimated_finish
from projections.tournament.standings import standings
from replays.archive.stream import check_stream
from tests.domain.tournament.event import Event


def any_command(event, dice):
    def number(most=3):
        return dice.randint(1, most)

    def numbers(longest=3, most=3):
        return tuple(number(most) for _ in range(dice.randint(0, longest)))

    player, round, table = number(8), number(event.round + 1), number()
    change = dice.choice(
        [{"format": dice.choice(list(FORMATS))}, {"table_size": number() + 1}, {"check_in": player > 4}]
    )
    report = Report(event.now, "", Outcome(numbers(), numbers(1)), ruled=player > 4)
    progress = [do.StartRound(event.round + 1, True), do.EnterResult(round, table, (number(2), number(2)))]
    return dice.choice(
        [
            *progress * 8,
            event.entries(1),
            do.ChangeSettings(replace(event.state.settings, **change)),
            do.CheckIn(numbers(most=8)),
            do.Withdraw(player),
            do.RemoveEntries(numbers(most=8)),
            do.Return(player),
            do.Disqualify(player),
            do.SetPairing(round, tuple(numbers(2, 6) for _ in range(table))),
            do.ScheduleRound(round, event.now),
            do.AdjustPairing(round, tuple(numbers(2, 6) for _ in range(table)), numbers()),
            do.RestartTable(round, table),
            do.TakeBackRound(round),
            do.FinishAfter(dice.choice([None, round])),
            do.StopGames(round, dice.choice([None, table])),
            do.UseCardboard(round, table),
            do.ShareDevice(player, player + 1),
            do.SeatLatecomers(round, (player, len(event.state.players))),
            do.GiveHalfPoint(round, player, table > 1),
            do.EnterResult(round, table, numbers(4), numbers(2)),
            do.ReportGame(f"cup-{number(len(event.state.games) + 1)}", report),
            do.SettleBracket(round, table, dice.choice(["keep", "seat_again"])),
            do.BreakTie(numbers(most=8), "lot"),
            do.RestoreTie(numbers(most=8)),
            do.LodgeAppeal(player, round),
            do.AnswerAppeal(table),
            do.StartPlayOff(player + 1, table > 1),
            do.CancelPlayOff(),
            do.Close(),
            do.Reopen(),
        ]
    )


@pytest.mark.parametrize("format", FORMATS)
def test_no_command_breaks_a_tournament(format):
    for seed in range(30):
        dice = random.Random(seed)
        event = Event(dice.randint(0, 7), format=format, drawn_game="replay", appeal_seconds=seed % 2)
        for event.now in range(100, 20_000, 100):
            with suppress(Refusal):
                event.do(any_command(event, dice))
            next_due(event.state)
            estimated_finish(event.state, event.now)
        assert standings(check_stream(event.records).state) == standings(event.state)
