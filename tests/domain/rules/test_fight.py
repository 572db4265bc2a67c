import pytest

from domain.events import BarrelBroken, GolemFell, GolemStruck, KnightStunned, LineStarted, LogicRemoved
from tests.domain.kit import given


def test_f1_a_wall_shields_a_knight():
    game = given("""
        +----+----+----+
        | 1> | K    <2 |
        +----+----+----+""")
    assert not game.when(seat1="attack").saw(KnightStunned)


def test_f1_a_wall_stops_a_spear_after_its_first_tile():
    assert given("| 1>      | <2 |", golems=["spear"]).when(seat1="attack").damage == [0, 0]


def test_f1_a_strike_goes_the_way_the_golem_faces_and_never_hits_its_own_tile():
    given("| K   1>K   K  | <2 |").when(seat1="attack").shows("| K   1>K      | <2 |")


def test_f1_it_hits_everything_on_a_tile():
    game = given("| 1>  <2K |").when(seat1="attack")
    assert (game.damage, game.view().knights) == ([0, 2], [])
    given("| 1>   KL | <2 |").when(seat1="attack").shows("| 1>      | <2 |")


def test_f1_it_goes_no_further_than_the_golems_reach():
    game = given("| 1>   K    K    K  | <2 |", golems=["spear"])
    game.when(seat1="attack").shows("| 1>             K  | <2 |")


@pytest.mark.parametrize(
    ("board", "tiles_hit", "ended_by"),
    [
        ("| 1> |           <2 |", 0, "wall"),
        ("| 1>      |      <2 |", 1, "wall"),
        ("| 1>           | <2 |", 2, "reach"),
        ("| 1>   <2           |", 1, "golem"),
    ],
)
def test_f1_the_record_says_what_ended_a_strike(board, tiles_hit, ended_by):
    (strike,) = given(board, golems=["spear"]).when(seat1="attack").saw(GolemStruck)
    assert (len(strike.path), strike.ended_by) == (tiles_hit, ended_by)


def test_f1_it_ends_at_the_first_golem():
    assert given("| 1>   <2   <3 |", golems=["spear"]).when(seat1="attack").damage == [0, 1, 0]


@pytest.mark.parametrize("between", "KBL")
def test_f1_it_passes_knights_barrels_and_logic_tokens(between):
    game = given(f"| 1>   {between}    <2 |", golems=["spear"], barrel=["splinters"]).when(seat1="attack")
    game.shows("| 1>        <2 |")
    assert game.damage == [0, 1]


def test_f1_a_golem_that_falls_still_strikes_and_still_shields():
    game = given("| 1>   <2   <3 |", golems=["sword", "sword", "spear"], damage=[0, 3])
    assert game.when(seat1="attack", seat2="attack", seat3="attack").damage == [2, 4, 0]


def test_f2_each_attack_deals_the_attackers_strike():
    game = given("| 1>   <2 |", golems=["spear"], luck=["loop3"])
    assert game.when(seat1="loop3 attack").damage == [0, 3]


def test_f2_hits_add_up():
    game = given("| 1>   2^   <3 |", golems=["spear"])
    assert game.when(seat1="attack", seat3="attack").damage == [0, 3, 0]


@pytest.mark.parametrize(("defence", "damage"), [("defend", 2), ("loop2 defend", 1)])
def test_f2_each_defend_takes_one_off_the_sum(defence, damage):
    game = given("| 1>   2^   <3 |", golems=["spear"], luck=["loop2"])
    assert game.when(seat1="attack", seat2=defence, seat3="attack").damage == [0, damage, 0]


def test_f2_down_to_zero_and_no_further():
    game = given("| 1>   <2 |", damage=[0, 1], luck=["loop3"])
    assert game.when(seat1="attack", seat2="loop3 defend").damage == [0, 1]


def test_f2_a_defend_lasts_for_its_own_line():
    assert given("| 1>   <2 |").when(seat1="wait / attack", seat2="defend / wait").damage == [0, 2]


def test_f3_a_stunned_knight_leaves_the_game_and_counts_once_for_every_golem_that_hit_it():
    game = given("| 1>        K    <2 |", golems=["spear"], luck=["loop2"])
    game.when(seat1="attack", seat2="loop2 attack").shows("| 1>             <2 |")
    assert (game.knights_beaten, game.view().knights_in_supply) == ([1, 1], 3)


def test_f3_with_the_option_a_stunned_knight_returns_to_the_supply():
    game = given("| 1>   K  | <2 |", stunned_knights="supply").when(seat1="attack")
    assert (game.knights_beaten, game.view().knights_in_supply) == ([1, 0], 4)


def test_f4_a_barrel_that_is_hit_breaks_once_and_shows_its_card():
    game = given("| 1>   B    <2 |", barrel=["splinters"]).when(seat1="attack", seat2="attack")
    assert [(event.card, event.by) for event in game.saw(BarrelBroken)] == [("splinters", (1, 2))]
    assert (game.damage, game.view().tokens) == ([0, 0], [])


def test_f4_a_logic_token_that_is_hit_is_removed():
    assert given("| 1>   L  | <2 |").when(seat1="attack").saw(LogicRemoved)[0].at == (1, 0)


def test_f5_a_bomb_hurts_the_eight_places_around_it_through_walls_and_defences():
    game = given(
        """
        +----+----+----+----+
        | 1>   B  | <2 | <4 |
        +----+----+----+----+
        |####|####| 3^ |####|
        +----+----+----+----+""",
        barrel=["bomb"],
    )
    assert game.when(seat1="attack", seat2="defend").damage == [1, 1, 1, 0]


def test_f5_it_breaks_barrels_removes_logic_tokens_and_spares_knights():
    game = given(
        """
        +----+----+----+----+
        | 1>   B  | B  | L  |
        +----+----+----+----+
        | K  | KL |    | 2^ |
        +----+----+----+----+""",
        barrel=["bomb", "splinters"],
    )
    game.when(seat1="attack").shows("""
        +----+----+----+----+
        | 1>      |    | L  |
        +----+----+----+----+
        | K  | K  |    | 2^ |
        +----+----+----+----+""")


def test_f5_a_bomb_sets_off_the_next():
    game = given("| 1>   B  | B  | <2 | L  |", barrel=["bomb", "bomb"]).when(seat1="attack")
    game.shows("| 1>      |    | <2 | L  |")
    assert game.damage == [1, 1]


def test_f5_each_bomb_of_a_chain_goes_off_once_and_their_damage_adds_up():
    game = given(
        """
        +----+----+----+
        | 1>   B  | B  |
        +----+----+----+
        |####| 2^ |####|
        +----+----+----+""",
        barrel=["bomb", "bomb"],
    )
    assert game.when(seat1="attack").damage == [1, 2]


def test_f5_a_chain_does_not_pass_through_splinters():
    game = given("| 1>   B    B    B    <2 |", barrel=["bomb", "splinters", "bomb"])
    game.when(seat1="attack").shows("| 1>             B    <2 |")


def test_f6_tools_repair_each_golem_whose_strike_broke_the_barrel():
    game = given("| 1>   B    <2 | <3 |", damage=[2, 2, 2], barrel=["tools"], luck=["loop2"])
    assert game.when(seat1="attack", seat2="loop2 attack").damage == [1, 1, 2]


def test_f6_tools_that_a_bomb_broke_repair_nobody():
    game = given("| 1>   B    B    <2 |", damage=[1, 1], barrel=["bomb", "tools"])
    assert game.when(seat1="attack").damage == [2, 1]


def test_f6_tools_under_a_strike_and_a_bomb_still_repair():
    game = given("| 1>   B    B    <2 |", damage=[1, 1], barrel=["bomb", "tools"])
    assert game.when(seat1="attack", seat2="attack").damage == [2, 0]


@pytest.mark.parametrize(("before", "after"), [(0, 1), (2, 3), (3, 4)])
def test_f6_strikes_and_repairs_are_summed_first(before, after):
    game = given("| 2>   1>   B  |", damage=[before], barrel=["tools"])
    assert game.when(seat1="attack", seat2="attack").damage == [after, 0]


def test_f6_damage_never_goes_below_zero():
    assert given("| 1>   B  | <2 |", barrel=["tools"]).when(seat1="attack").damage == [0, 0]


def test_f7_a_golem_whose_damage_reaches_its_lives_leaves_the_field_at_once():
    game = given("| 1>   <2 | <3 |", damage=[0, 3]).when(seat1="attack / forward", seat2="wait / attack")
    game.shows("|      1> | <3 |")
    assert (game.damage, game.player(2).out) == ([0, 4, 0], True)
    assert game.saw(LineStarted)[1].cards[1] is None


def test_f7_a_knights_attack_can_fell_a_golem_too():
    game = given("| 1>   K  | <2 |", damage=[3], event=["rock"]).when(seat1="forward")
    assert [event.seat for event in game.saw(GolemFell)] == [1]
