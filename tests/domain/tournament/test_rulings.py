"""Rulings in a knockout, where a table can have several games and a later round depends on it."""

from domain.tournament import commands as do
from projections.tournament.standings import standings
from replays.archive.stream import check_stream
from tests.domain.tournament.event import Event


def test_a_ruling_on_a_replayed_game_can_be_taken_back():
    event = Event(2, format="knockout", drawn_game="replay")
    event.start()
    event.ends("cup-1", (1, 1))
    event.ends("cup-2", (1, 2))
    assert event.state.table(1, 1).result.outcome.places == (2, 1)
    assert event.state.table(1, 1).result.game == "cup-2"
    event.ends("cup-1", (1, 2), ruled=True, ruling=101)
    assert event.state.table(1, 1).result.outcome.places == (1, 2)
    event.ends("cup-1", (1, 1), ruling=102)
    assert event.state.table(1, 1).result.outcome.places == (2, 1)
    assert event.state.table(1, 1).result.game == "cup-2"


def test_a_revision_changes_a_knockouts_champion_and_plays_nothing_again():
    event = Event(4, format="knockout").play(2)
    assert event.refusal(do.ReviseStandings("early")) == "not_closed"
    event.do(do.Close())
    semi_final, final = event.state.table(1, 1), event.state.table(2, 1)
    assert event.refusal(do.ReviseStandings("why", (semi_final.games[0],))) == "no_held_ruling"
    same, other = (do.Correction(2, 1, final.result.outcome.places[::step]) for step in (1, -1))
    assert event.refusal(do.ReviseStandings("why", results=(same,))) == "nothing_revised"
    assert event.refusal(do.ReviseStandings("why", results=(other, other))) == "table_twice"

    event.do(
        do.ReviseStandings(
            "why", results=(other, do.Correction(1, 1, semi_final.result.outcome.places[::-1]))
        )
    )
    state = check_stream(event.records).state
    assert (state.phase, len(state.games), list(state.format.questions(state))) == ("closed", 3, [])
    assert standings(state)[0].player == 2


def test_a_held_ruling_that_is_taken_back_waits_no_longer():
    event = Event(2, rounds=1)
    event.start()
    event.ends("cup-1", (1, 2))
    event.do(do.Close())
    event.ends("cup-1", (2, 1), ruled=True, ruling=101)
    assert event.state.held_rulings == ("cup-1",)
    event.ends("cup-1", (1, 2), ruling=102)
    assert event.state.held_rulings == ()


def test_a_replay_that_the_tournament_cut_short_decides_nothing():
    event = Event(2, format="knockout", drawn_game="replay")
    event.start()
    event.ends("cup-1", (1, 1))
    for replay in range(2, 6):
        event.ends("cup-1", (1, 2), ruled=True, ruling=100 + 2 * replay)
        event.ends(f"cup-{replay}", (1, 2))
        event.ends("cup-1", (1, 1), ruling=101 + 2 * replay)
        table = event.state.table(1, 1)
        assert (table.result, table.running_game) == (None, f"cup-{replay + 1}")


def test_a_revision_carries_a_play_off_and_a_disqualification():
    def places():
        return {row.player: row.place for row in standings(check_stream(event.records).state)}

    def revision(*changes, results=()):
        return do.ReviseStandings("why", results=results, changes=changes)

    event = Event(2, preset="prize", rounds=1, appeal_seconds=0, check_in=False).play()
    event.do(do.Close())
    play_off = do.BreakTie((2, 1), "play_off")
    assert event.refusal(revision(play_off)) == "not_level"
    event.do(revision(play_off, results=(do.Correction(1, 1, (1, 1)),)))
    assert places() == {2: 1, 1: 2}
    assert event.refusal(revision(play_off)) == "nothing_revised"
    event.do(revision(do.RestoreTie((1, 2))))
    assert places() == {1: 1, 2: 1}
    assert event.refusal(revision(do.Disqualify(1, "A real name"))) == "malformed"
    event.do(revision(do.Disqualify(1)))
    assert places() == {1: None, 2: 1}
    event.do(revision(do.Return(1)))
    assert (places(), len(event.state.revisions), event.state.phase) == ({1: 1, 2: 1}, 4, "closed")


def test_a_prize_event_starts_only_forfeits_and_void_games_again():
    event = Event(2, preset="prize", rounds=1, check_in=False).play()
    assert event.refusal(do.RestartTable(1, 1)) == "table_played"
    for unplayed in ({"void": True}, {"absent": (2,)}):
        event.do(do.EnterResult(1, 1, **unplayed))
        event.do(do.RestartTable(1, 1))
    assert [len(each.outcome.places) for each in event.state.table(1, 1).earlier] == [2, 0, 2]
