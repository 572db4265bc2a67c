"""Every slip of the organiser can be undone."""

import pytest

from domain.refusal import Refusal
from domain.tournament import commands as do
from domain.tournament.games import orders_for
from domain.tournament.pairing import propose
from domain.tournament.regulations import VERSIONS
from domain.tournament.state import Outcome
from projections.tournament.standings import standings
from replays.archive.verify import verify_archive
from tests.domain.tournament.event import Event


def places(event):
    return [(row.player, row.place, row.tied_for) for row in standings(event.state)]


def drawn_pair(**settings):
    event = Event(2, rounds=1, **settings)
    event.start()
    event.finish(strength=lambda player: 0)
    return event


def test_a_play_off_or_a_lot_can_be_corrected_and_undone():
    event = drawn_pair()
    event.do(do.BreakTie((1, 2), "lot"))
    event.do(do.BreakTie((2, 1), "play_off"))
    assert places(event) == [(2, 1, 1), (1, 2, 1)]
    event.do(do.RestoreTie((2, 1)))
    assert places(event) == [(1, 1, None), (2, 1, None)]
    assert not event.do(do.RestoreTie((2, 1)))
    assert "play-offs" not in verify_archive(event.archive()).overrides


def test_settling_or_restoring_a_tie_starts_the_time_for_appeals_again():
    event = drawn_pair(appeal_seconds=10)
    event.do(do.Close())
    for event.now, command in [(4000, do.BreakTie((2, 1), "play_off")), (8000, do.RestoreTie((1, 2)))]:
        event.do(command)
        assert event.state.appeals_until == event.now + 10_000


@pytest.mark.parametrize("format", ["swiss", "round_robin", "knockout"])
def test_a_forfeited_table_starts_again_and_its_first_game_counts_for_nothing(format):
    event = Event(2, format=format)
    event.start([(1, 2)])
    event.resign("cup-1", seat=2, arrived=[1])
    assert event.state.table(1, 1).was_absent(2)
    event.do(do.RestartTable(1, 1))
    assert not event.do(do.RestartTable(1, 1))
    assert event.state.table(1, 1).running_game == "cup-2"
    event.resign("cup-2", seat=1)
    assert [(row.player, row.points) for row in standings(event.state)] == [(2, 1), (1, 0)]
    assert verify_archive(event.archive()).overrides["tables seated again"] == 1


def test_starting_a_table_again_undoes_a_withdrawal_for_that_forfeit():
    event = Event(2)
    for round in (1, 2):
        event.start([(1, 2)])
        event.do(do.EnterResult(round, 1, absent=(2,)))
    assert event.state.active() == [1]
    assert event.refusal(do.RestartTable(1, 1)) == "not_last_round"
    event.do(do.RestartTable(2, 1))
    assert event.state.active() == [1, 2]
    assert event.state.table(2, 1).running_game


def test_a_table_sent_to_cardboard_by_mistake_goes_back_to_the_phones():
    event = Event(2)
    event.start()
    event.do(do.UseCardboard(1, 1))
    event.do(do.RestartTable(1, 1))
    assert [orders_for(event.state, game).stop for game in event.state.games.values()] == [True, False]


def test_a_table_started_again_during_the_appeals_takes_the_event_back_to_play():
    event = drawn_pair(appeal_seconds=10)
    event.do(do.Close())
    event.do(do.RestartTable(1, 1))
    assert (event.state.phase, event.state.appeals_until) == ("playing", None)


def test_an_entry_withdrawn_without_a_seat_is_off_the_lists_until_it_is_brought_back():
    event = Event(6)
    event.do(do.Withdraw(3))
    event.do(do.RemoveEntries((3, 5, 6)))
    assert not event.do(do.RemoveEntries((5,)))
    event.play()
    event.do(do.Withdraw(4))
    assert sorted(row.player for row in standings(event.state)) == [1, 2, 4]
    assert verify_archive(event.archive()).describe().startswith("sound: 3 players")
    assert event.refusal(do.RemoveEntries((5, 2))) == "player_seated"
    event.do(do.Return(5))
    assert [player.number for player in event.state.entrants()] == [1, 2, 4, 5]


@pytest.mark.parametrize("leave", [do.Withdraw(1, came=True), do.Disqualify(1, came=True)])
def test_leaving_a_cardboard_table_loses_the_game_and_that_can_be_undone(leave):
    event = Event(2, cardboard=True)
    event.start([(1, 2)])
    event.do(do.Withdraw(1, after_game=True))
    assert not event.state.between_rounds
    event.do(leave)
    assert event.state.table(1, 1).result.outcome == Outcome((2, 1))
    assert event.refusal(do.RestartTable(1, 1)) == "player_away"
    event.do(do.Return(1))
    event.do(do.RestartTable(1, 1))
    assert (event.state.table(1, 1).result, event.state.table(1, 1).cardboard) == (None, True)
    verify_archive(event.archive())


@pytest.mark.parametrize(("came", "absent"), [(True, ()), (False, (2,))])
def test_a_larger_cardboard_table_plays_on_until_one_player_remains(came, absent):
    event = Event(3, cardboard=True, table_size=3)
    event.start([(1, 2, 3)])
    event.do(do.Withdraw(2, came=came))
    assert event.state.table(1, 1).result is None
    event.do(do.Withdraw(1, came=True))
    assert event.state.table(1, 1).result.outcome == Outcome((2, 3, 1), absent)


def test_the_tables_that_block_a_round_are_named():
    event = Event(14, cardboard=True)
    event.start()
    with pytest.raises(Refusal, match="round 1, table 5; and 2 more"):
        event.do(do.Close())
    for table in (1, 2, 4, 5, 6, 7):
        event.do(do.EnterResult(1, table, (1, 2)))
    with pytest.raises(Refusal, match=r"No result yet: round 1, table 3\. "):
        event.do(do.StartRound(2))


def test_only_the_chosen_tables_outlast_a_corrected_result():
    event = Event(8)
    event.start([(1, 5), (2, 6), (3, 7), (4, 8)])
    event.finish()
    shown = ((1, 2), (3, 6), (4, 5), (7, 8))
    event.do(do.AdjustPairing(2, shown, chosen=(2, 3)))
    assert not event.do(do.AdjustPairing(2, shown, chosen=(3, 2)))
    assert event.refusal(do.AdjustPairing(2, shown, chosen=(5,))) == "no_such_table"
    event.do(do.Announce("note"))
    assert propose(event.state).tables == shown
    event.do(do.Withdraw(8))
    event.do(do.Return(8))
    assert event.state.draft == ((3, 6), (4, 5))

    shown = ((1, 5), (2, 6), (3, 4), (7, 8))
    event.do(do.AdjustPairing(2, shown, chosen=(1, 2)))
    event.do(do.EnterResult(1, 4, (2, 1)))
    assert list(map(set, event.start())) == [{1, 5}, {2, 6}, {3, 8}, {4, 7}]
    verify_archive(event.archive())


def test_version_1_keeps_its_ways(monkeypatch):
    monkeypatch.setattr("domain.tournament.conduct.current_regulations", lambda: VERSIONS[1])
    event = Event(3, cardboard=True)
    event.do(do.Withdraw(3))
    event.start()
    event.do(do.Withdraw(1, came=True))
    assert (event.state.table(1, 1).result, event.state.table(1, 1).seen) == (None, ())
    assert len(standings(event.state)) == 3
    later = [
        do.RestartTable(1, 1),
        do.RemoveEntries((3,)),
        do.RestoreTie((1, 2)),
        do.AdjustPairing(2, (), ()),
    ]
    assert {event.refusal(command) for command in later} == {"not_in_regulations"}
