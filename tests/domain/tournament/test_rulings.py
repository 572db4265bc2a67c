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
    event.ends("cup-1", (1, 2), ruled=True, ruling=101)
    assert event.state.table(1, 1).result.outcome.places == (1, 2)
    event.ends("cup-1", (1, 1), ruling=102)
    assert event.state.table(1, 1).result.outcome.places == (2, 1)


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
