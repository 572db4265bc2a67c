"""Random tournaments, in which anything may happen at any moment."""

import random
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from domain.refusal import Refusal
from domain.tournament import commands as do
from domain.tournament.pairing import knockout
from domain.tournament.schedule import last_round
from domain.tournament.scoring import totals
from projections.tournament.standings import level_players, standings
from replays.archive.stream import check_stream, state_after
from replays.files import read_records, write_records
from tests.domain.tournament.event import Event


def random_result(dice, seats):
    places = tuple(dice.randint(1, seats) for _ in range(seats))
    absent = tuple(seat for seat in range(1, seats + 1) if dice.random() < 0.1)
    return ((), ()) if dice.random() < 0.05 else (places, absent)


def mishap(event, dice):
    player = dice.randint(1, len(event.state.players))
    commands = [event.entries(1), do.Withdraw(player), do.Return(player), do.Disqualify(player)]
    if event.round:
        round = dice.choice(event.state.rounds)
        table = dice.choice(round.tables)
        places, absent = random_result(dice, len(table.players))
        commands += [do.EnterResult(round.number, table.number, places, absent, void=not places)] * 3
        commands += [do.UseCardboard(round.number, table.number), do.StopGames(round.number)]
        commands += [do.TakeBackRound(event.round)] * (dice.random() < 0.3)
        commands += [do.SeatLatecomers(event.round, (table.players[0] if table.players else 1, player))]
        commands += [do.BreakTie(tuple(level), "lot") for level in level_players(event.state)[:1]]
    with suppress(Refusal):
        event.do(dice.choice(commands))
    if event.state.games and dice.random() < 0.2:
        game = dice.choice(list(event.state.games.values()))
        event.ends(game.id, *random_result(dice, len(game.players)), ruled=True)


def seat_by_hand_before_one_more_comes(event, dice):
    order = dice.sample(event.state.active(), len(event.state.active()))
    with suppress(Refusal):
        event.do(do.SetPairing(event.round + 1, tuple(zip(order[::2], order[1::2], strict=False))))
        event.enter(dice.randint(0, 1))


def check_the_bye(before, tables):
    """In a field with room to choose, no lower score is passed over, or under version 1 no regular."""
    rounds = {row.player: {score.kind for score in row.rounds} for row in standings(before)}
    points = totals(before)
    regulars = [player for player in before.active() if rounds[player] <= {"played"}]
    for table in tables:
        if len(table) == 1 and len(regulars) > 2 * len(before.rounds) + 2:
            if before.version == 1:
                assert "missed" not in rounds[table[0]]
            elif not before.draft:
                assert not rounds[table[0]] & {"bye", "forfeit_win"}
                assert points[table[0]] <= min(points[player] for player in regulars)


def start_and_check_the_seating(event):
    before = event.state
    seated = [player for table in event.start() for player in table]
    if before.settings.format == "swiss":
        check_the_bye(before, event.tables())
    assert len(seated) == len(set(seated))
    if before.settings.format == "swiss" or not before.rounds:
        assert sorted(seated) == before.active()
    elif before.settings.format == "round_robin":
        assert set(seated) >= set(before.active())
    else:
        winners = {knockout.winner(before, len(before.rounds), table) for table in before.rounds[-1].tables}
        assert set(seated) == winners - {None}


def go_on(event, dice):
    """One step towards the end."""
    if waiting := list(event.state.open_tables()):
        round, table = dice.choice(waiting)
        places, absent = random_result(dice, len(table.players))
        if table.running_game:
            event.ends(table.running_game, places, absent)
        else:
            event.do(do.EnterResult(round.number, table.number, places, absent, void=not places))
    elif question := next(knockout.questions(event.state), None):
        event.do(do.SettleBracket(question.round, question.table, dice.choice(["keep", "seat_again"])))
    elif event.round < min(6, last_round(event.state)) and len(event.state.active()) > 1:
        if event.state.settings.format == "swiss" and dice.random() < 0.3:
            seat_by_hand_before_one_more_comes(event, dice)
        start_and_check_the_seating(event)
    else:
        event.do(do.Close())


def rebuilt(event):
    """From the log as a file, which must also pass the archive's check."""
    records = read_records(write_records(event.records))
    state = state_after(records)
    assert check_stream(records).state == state
    return state


@pytest.mark.parametrize(
    "regulations",
    [
        {"format": "swiss", "rounds": 5},
        pytest.param({"format": "swiss", "rounds": 5, "version": 1}, marks=pytest.mark.slow),
        {"format": "swiss", "table_size": 3},
        {"format": "swiss", "table_size": 4},
        {"format": "round_robin"},
        {"format": "knockout", "drawn_game": "replay"},
    ],
    ids=lambda regulations: "-".join(map(str, regulations.values())),
)
@settings(max_examples=15)
@given(players=st.integers(2, 64), seed=st.integers(0, 10**6))
@example(players=2, seed=0)
@example(players=64, seed=0)
def test_every_active_player_sits_once_and_rebuilt_standings_equal_live_ones(regulations, players, seed):
    dice = random.Random(seed)
    clubs = [dice.choice(["", "Oak", "Elm", "Ash"]) for _ in range(players)]
    event = Event(
        players, seed=str(seed), seeding="lot", clubs=clubs, clubs_apart=seed % 2 == 0, **regulations
    )
    while event.state.phase != "closed":
        event.now += 1000
        (mishap if dice.random() < 0.15 and len(event.state.active()) < 64 else go_on)(event, dice)
    rows = standings(event.state)
    assert standings(rebuilt(event)) == rows
    for row in rows:
        assert all(score.points == 0 for score in row.rounds if score.kind in ("missed", "forfeit_loss"))
        for figure in row.tie_breaks:
            assert (figure.value or 0) == pytest.approx(
                sum(term.value for term in figure.terms if not term.cut)
            )
