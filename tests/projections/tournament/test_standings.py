import pytest

from domain.tournament import commands as do
from domain.tournament import events as ev
from domain.tournament.evolve import fold
from domain.tournament.regulations import VERSIONS
from domain.tournament.state import Outcome
from projections.tournament.forecast import estimated_finish, guessed_round_seconds
from projections.tournament.scores import Meeting, Score
from projections.tournament.standings import among, club_standings, standings
from projections.tournament.tiebreaks import TieBreaks
from tests.domain.tournament.event import Event

KINDS = {"pairing_bye": "bye", "half_point_bye": "missed", "zero_point_bye": "missed", "withdrawn": "missed"}


def published_crosstable(example):
    def score(number, round):
        meetings = (Meeting(round["opponent"], round["score"]),) if round["opponent"] else ()
        return Score(number, KINDS.get(round["kind"], round["kind"]), round["score"], meetings)

    return {
        each["id"]: [score(*round) for round in enumerate(each["rounds"], 1)] for each in example["players"]
    }


def test_the_published_swiss_example_by_the_method_of_march_2026(outside_data):
    example = outside_data("fide_tiebreak_swiss16.json")
    sums = TieBreaks(published_crosstable(example), win=1, round_robin=False)
    assert len(example["expected"]["2026"]) == 16
    for player, expected in example["expected"]["2026"].items():
        assert sums.points[int(player)] == expected["points"]
        assert sums.adjusted[int(player)] == expected["adjusted_score"]
        for name in ("buchholz", "buchholz_cut1", "sonneborn_berger", "wins"):
            assert sums.figure(name, int(player), ()).value == expected[name], (player, name)


@pytest.mark.parametrize("version", VERSIONS)
def test_the_womens_world_rapid_championship_of_2024(outside_data, version):
    published = outside_data("world_rapid_2024.json")
    state = Event(len(published["standings"]), version=version, rounds=len(published["rounds"])).state
    outcomes = {1: Outcome((1, 2)), 0.5: Outcome((1, 1)), 0: Outcome((2, 1))}
    for round, games in enumerate(published["rounds"], 1):
        started = ev.RoundStarted(round, tuple((first, second) for first, second, _ in games), True, ())
        results = [ev.ResultRecorded(round, n, outcomes[game[2]], "game") for n, game in enumerate(games, 1)]
        state = fold(state, [started, *results], 0)
    rows = sorted(standings(state), key=lambda row: row.player)
    figures = [[row.points, row.tie_breaks[0].value, row.tie_breaks[1].value] for row in rows]
    assert figures == published["standings"]


@pytest.mark.parametrize("version", VERSIONS)
def test_the_published_round_robin_example_played_as_a_tournament(outside_data, version):
    example = outside_data("fide_tiebreak_roundrobin6.json")
    # The example's schedule is the Berger table with numbers 5 and 6 swapped.
    published = {{5: 6, 6: 5}.get(each["id"], each["id"]): each for each in example["players"]}
    event = Event(6, format="round_robin", tie_breaks=("sonneborn_berger",), version=version)
    for round in range(5):
        for table, players in enumerate(event.start(), 1):
            games = [published[player]["rounds"][round] for player in players]
            assert games[0]["opponent"] == published[players[1]]["id"]
            absent = tuple(seat for seat, game in enumerate(games, 1) if game["kind"] == "forfeit_loss")
            event.do(do.EnterResult(round + 1, table, tuple(1 if g["score"] else 2 for g in games), absent))
    for row in standings(event.state):
        expected = example["expected"][str(published[row.player]["id"])]
        assert (row.points, row.tie_breaks[0].value) == (expected["points"], expected["sonneborn_berger"])


def two_rounds(**settings):
    """1 beats 2 and loses to 3; 2 beats 4; 3 and 4 draw."""
    event = Event(4, **settings)
    for round, tables, results in (
        (1, [(1, 2), (3, 4)], [(1, 2), (1, 1)]),
        (2, [(3, 1), (2, 4)], [(1, 2), (1, 2)]),
    ):
        event.start(tables)
        for table, places in enumerate(results, 1):
            event.do(do.EnterResult(round, table, places))
    return event


def places(event):
    return {row.player: row.place for row in standings(event.state)}


@pytest.mark.parametrize("name", ["direct_encounter", "buchholz", "buchholz_cut1", "sonneborn_berger"])
def test_a_tie_break_separates_level_players(name):
    assert places(two_rounds(tie_breaks=("wins", name))) == {3: 1, 1: 2, 2: 3, 4: 4}


def test_a_figure_shows_its_sum():
    row = standings(two_rounds().state)[1]
    cut = row.tie_breaks[0]
    assert [(term.opponents, term.value, term.cut) for term in cut.terms] == [
        ((2,), 1, True),
        ((3,), 1.5, False),
    ]
    assert cut.value == 1.5


def test_direct_encounter_needs_all_the_level_players_to_have_met():
    rows = standings(Event(4, tie_breaks=("direct_encounter",)).play().state)
    assert [(row.place, row.tie_breaks[0].value) for row in rows] == [
        (1, None),
        (1, None),
        (3, None),
        (3, None),
    ]


def test_level_players_share_the_place_until_a_play_off_or_a_lot():
    event = two_rounds(tie_breaks=("wins",))
    assert places(event) == {3: 1, 1: 2, 2: 2, 4: 4}
    event.do(do.BreakTie((2, 1), "play_off"))
    assert places(event) == {3: 1, 2: 2, 1: 3, 4: 4}
    event.do(do.BreakTie((2, 1), "lot"))
    assert event.do(do.BreakTie((1, 2), "lot")) == []
    assert [row.decided_by for row in standings(event.state)] == [None, "lot", "lot", None]


def test_the_disqualified_have_no_place_and_their_opponents_keep_their_points():
    event = two_rounds()
    event.do(do.Disqualify(3))
    assert places(event) == {1: 1, 2: 2, 4: 3, 3: None}


def test_places_within_a_club_and_between_clubs():
    rows = standings(two_rounds(clubs=["Oak", "Oak", "Elm", "Elm"]).state)
    assert [(row.player, row.place) for row in among(rows, club="Elm")] == [(3, 1), (4, 2)]
    assert [(row.place, row.club, row.points) for row in club_standings(rows, 1)] == [
        (1, "Elm", 1.5),
        (2, "Oak", 1),
    ]
    assert [row.place for row in club_standings(rows, 2)] == [1, 1]


def test_the_finish_is_estimated_from_the_rounds_played():
    event = Event(4, rounds=3, break_seconds=0)
    event.start()
    event.now = 600_000
    for game in ("cup-1", "cup-2"):
        event.ends(game, (1, 2))
    assert estimated_finish(event.state, event.now) == 1_800_000


def test_a_round_of_forfeits_or_stopped_games_does_not_shorten_the_estimate():
    event = Event(4)
    for round in (1, 2):
        event.start()
        event.now += 1000
        if round == 2:
            event.do(do.StopGames(round))
        for _, table in list(event.state.open_tables()):
            event.ends(table.running_game, (1, 2), absent=(2,) if round == 1 else ())
    assert estimated_finish(event.state, event.now) > 1000 * guessed_round_seconds(event.state)


def test_a_lot_does_not_outlive_the_standings_it_was_drawn_for():
    event = Event(2).play(strength=lambda player: 0)
    event.do(do.BreakTie((1, 2), "lot"))
    assert [row.place for row in standings(event.state)] == [1, 2]
    event.play(strength=lambda player: 0)
    assert [row.place for row in standings(event.state)] == [1, 1]
