import pytest

from domain.refusal import Refusal
from replays.errors import Unreadable
from tests.domain.kit import new_game, read_board

CORRIDOR = read_board("| 1>                            <2 |")
SWORDS = ["sword", "sword"]


def position(**changes):
    return {"players": SWORDS, "position": CORRIDOR | changes}


def second_golem(**changes):
    return position(golems=[CORRIDOR["golems"][0], CORRIDOR["golems"][1] | changes])


def tokens(kind, *columns):
    return [{"at": [x, 0], "token": kind} for x in columns]


def sword(**figures):
    return {"box": {"golems": {"sword": figures}}}


def terrain(*exits):
    return {"box": {"terrain": {str(number): {"exits": sides} for number, sides in enumerate(exits)}}}


def row_of_tiles(length):
    return [{"at": [x, 0], "exits": "EW"} for x in range(length)]


@pytest.mark.parametrize(
    ("settings", "rule", "named"),
    [
        (second_golem(at=[0, 0]), "S5", "two Golems are at [0, 0]"),
        (second_golem(at=[0, 1]), "S5", "a Golem is at [0, 1], where there is no tile"),
        (second_golem(golem="spear"), "S5", "seat 2 plays the sword Golem"),
        (second_golem(damage=4), "F7", "seat 2's damage must be 0 to 3"),
        (second_golem(damage=-1), "F7", "seat 2's damage"),
        ({"position": CORRIDOR}, "S5", "which golem seat 1 has"),
        (position(golems=CORRIDOR["golems"][:1]), "C1", "2 players need as many Golems"),
        (position(golems=[CORRIDOR["golems"][0], None]), "G1", "Golems standing"),
        (position(knights=[[x, 0] for x in range(1, 6)]), "C5", "Knights must be 0 to 4, not 5"),
        (position(knights=[[1, 0]], knights_gone=4), "C5", "Knights gone"),
        (position(knights=[[1, 0], [1, 0]]), "S6", "two Knights are at [1, 0]"),
        (position(knights=[[9, 9]]), "S6", "a Knight is at [9, 9]"),
        (position(knights=[[1, 0]], tokens=tokens("barrel", 1)), "S7", "a Knight and a Barrel"),
        (position(tokens=tokens("logic", 0)), "S7", "a Golem and a token"),
        (position(tokens=tokens("logic", 1) + tokens("barrel", 1)), "S7", "two tokens are at [1, 0]"),
        (position(tokens=tokens("barrel", 1, 2, 3, 4, 5, 6)), "C8", "Barrels must be 0 to 5"),
        (position(tiles=row_of_tiles(65)), "S1", "tiles must be 1 to 64"),
        (position(tiles=row_of_tiles(7) * 2), "S3", "two tiles are at [0, 0]"),
        (position(tiles=[*row_of_tiles(7), {"at": [2**40, 0], "exits": ""}]), "S1", "coordinate"),
        (position(round=9), "G1", "the position's round must be 1 to 8"),
        ({"rounds": 0}, "G1", "rounds must be 1 to 14"),
        ({"rounds": 15}, "G1", "rounds must be 1 to 14"),
        ({"tokens": 3}, "S7", "tokens must be 0 to 2"),
        ({"decks": {"event": ["thief", "thief"]}}, "D1", "2 of 'thief', but holds 1"),
        ({"decks": {"luck": ["loop4"]}}, "D1", "'loop4', but holds 0"),
        ({"decks": {"event": ["rock"]}, "box": {"event": {"paper": 1}}}, "D1", "'rock', but holds 0"),
        (sword(lives=0), "C3", "sword Golem's lives"),
        (sword(lines=14), "C3", "sword Golem's lines must be 1 to 13"),
        (sword(strike=-1), "C3", "sword Golem's strike"),
        (sword(reach=0), "C3", "sword Golem's reach"),
        ({"box": {"event": {"rock": -1}}}, "C4", "rock cards"),
        ({"box": {"event": {"rock": 10**12}}}, "C4", "rock cards"),
        ({"box": {"luck": {"loop2": 7}}}, "C7", "luck cards must be 8 to"),
        (terrain(*["NESW"] * 8), "C2", "nine cards, not 8"),
        (terrain("NN", *["NESW"] * 8), "C2", "name a side twice"),
        (terrain("", *["NESW"] * 8), "S4", "'0' has no exit"),
        (terrain("NS", *["EW"] * 8), "S4", "cannot all be laid"),
        (terrain("N", "S", "E", "W", "NS", "NE", "ES", "NES", "NEW"), "S4", "cannot all be laid"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_impossible_scenario_is_refused_by_name(settings, rule, named):
    with pytest.raises(Refusal) as refusal:
        new_game(**settings)
    assert (refusal.value.code, refusal.value.rule) == ("illegal", rule)
    assert named in refusal.value.message


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"rouns": 3}, "rouns"),
        ({"setup": "quik"}, "quik"),
        ({"tie_break": "coin"}, "coin"),
        ({"rounds": "3"}, "rounds"),
        ({"players": ["sword", "axe"]}, "axe"),
        ({"decks": {"events": []}}, "events"),
        ({"box": {"event": {"lizard": 1}}}, "lizard"),
        ({"box": {"barrel": {"bomb": 5}}}, "barrel"),
        (sword(broken_by=["dragon"]), "dragon"),
        (terrain(*["UP"] * 9), "exits"),
        (second_golem(facing="up"), "facing"),
        (position(tokens=tokens("water", 1)), "water"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_misspelt_word_is_named(settings, named):
    with pytest.raises(Unreadable, match=named):
        new_game(**settings)


@pytest.mark.parametrize(
    "settings",
    [
        position(tiles=row_of_tiles(64)),
        position(tiles=[*row_of_tiles(7), {"at": [-50, 70], "exits": ""}]),
        position(knights=[[0, 0], [1, 0], [2, 0], [3, 0]], tokens=tokens("logic", 1)),
        position(tokens=tokens("barrel", 1, 2, 3, 4, 5)),
        {"box": {"event": {}, "luck": {"none": 1}}, "rounds": 1},
    ],
)
def test_what_is_only_unusual_is_played(settings):
    assert new_game(**settings).skip_to("program").when().view().turn > 0
