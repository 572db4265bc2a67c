"""A tournament keeps the regulations and the ruleset that it began under."""

import json

import pytest
from msgspec.structs import replace

from domain.decide import creation
from domain.refusal import Refusal
from domain.rulesets import Ruleset, registered
from domain.tournament import commands as do
from domain.tournament import events as ev
from domain.tournament.conduct import create
from domain.tournament.regulations import VERSIONS
from domain.tournament.settings import Settings
from projections.tournament.standings import standings
from replays.archive.stream import check_stream, event_of, state_after
from replays.archive.verify import ArchiveFailed, verify_archive
from replays.errors import CheckFailed, Unreadable
from replays.record import EMPTY_CHAIN, canonical, seal
from replays.recording import Recording
from tests.domain.tournament.event import Event
from tests.domain.tournament.second_regulations import make_current


class Later(Ruleset):
    name = "knights-later"


def played_out(event):
    """Player 2 never comes to the game against 1, player 3 has the bye, and 2 is then withdrawn."""
    event.start([(1, 2), (3,)])
    game = event.resign("cup-1", seat=2, arrived=[1])
    withdrawal = event.do(do.Withdraw(2))
    event.do(do.Close())
    state = verify_archive(event.archive()).state
    return {
        "resign_idle": game.created.scenario.clock.resign_idle,
        "absent": state.table(1, 1).result.outcome.absent,
        "held": ev.Held() in withdrawal,
        "standings": [(row.player, row.place, row.points) for row in standings(state)],
    }


def test_the_first_regulations_and_ruleset_are_left_out_of_the_record():
    created = create("cup", "seed", False, Settings(), regulations=1, ruleset="knights-1")
    assert set(json.loads(canonical(created))) == {"format", "tournament", "seed", "seed_chosen", "settings"}


def test_a_new_version_governs_only_the_tournaments_that_begin_under_it(monkeypatch):
    before = played_out(Event(3, tie_breaks=()))
    running = Event(3, tie_breaks=())
    version = make_current(monkeypatch)
    new = Event(3, tie_breaks=())

    assert json.loads(bytes(new.records[0].data))["regulations"] == version
    assert new.refusal(do.Close()) == "too_few_players"
    after = played_out(new)
    assert played_out(running) == before
    assert after == {
        "resign_idle": True,
        "absent": (),
        "held": True,
        "standings": [(1, 1, 1), (2, 2, 0), (3, 3, 0)],
    }
    assert all(before[each] != after[each] for each in after)


def test_a_stream_that_claims_another_version_fails(monkeypatch):
    version = make_current(monkeypatch)
    event = Event(3)
    played_out(event)
    created, *rest = map(event_of, event.records)
    with pytest.raises(CheckFailed, match="no command calls for this held"):
        check_stream(seal([replace(created, regulations=version - 1), *rest], EMPTY_CHAIN, 0))


def test_a_command_that_a_version_lacks_is_refused():
    class Undo(do.Command, frozen=True, tag="undo"):
        pass

    assert Event(2).refusal(Undo()) == "not_in_regulations"


def test_verify_names_an_unknown_version(monkeypatch):
    with monkeypatch.context() as patch:
        version = make_current(patch)
        archive = Event(2).archive()
    assert version not in VERSIONS
    with pytest.raises(Unreadable, match=f"regulations version {version} is unknown; a newer Parobots"):
        verify_archive(archive)


def test_a_tournament_of_an_unknown_ruleset_is_neither_folded_nor_verified():
    with registered(Later()):
        records = Event(2).records
    with pytest.raises(Refusal, match="ruleset knights-later is unknown"):
        state_after(records)
    with pytest.raises(Unreadable, match="ruleset knights-later is unknown"):
        check_stream(records)


def test_a_running_tournament_keeps_its_ruleset_when_another_becomes_current():
    def ruleset_of_next_round(event):
        event.start()
        return event.resign(event.state.rounds[-1].tables[0].running_game, seat=1).created.ruleset

    running = Event(2)
    first = ruleset_of_next_round(running)
    with registered(Later()):
        new = Event(2)
        assert (ruleset_of_next_round(running), ruleset_of_next_round(new)) == (first, "knights-later")
        assert [verify_archive(each.archive()).games for each in (running, new)] == [2, 1]


def test_a_game_under_another_ruleset_than_its_tournaments_fails(monkeypatch):
    event = Event(2)
    event.start()
    proper = event.open_game("cup-1", "deal").created
    with registered(Later()):
        other = creation(proper.scenario, "server", "deal", "cup-1", proper.tournament, "knights-later")
        monkeypatch.setattr(event, "open_game", lambda *_: Recording(other))
        event.resign("cup-1", seat=1)
        with pytest.raises(ArchiveFailed, match="played under knights-later, and the tournament under"):
            verify_archive(event.archive())
