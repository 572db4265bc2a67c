import pytest
from msgspec.structs import replace

from domain.annotations import Official, ResultEntered, Ruled, VaultRef
from domain.decide import creation
from domain.evolve import evolve, initial_state
from domain.rules.ending import places
from domain.scenario import Entrant, Scenario
from projections.official_result import official_result
from projections.result_text import ResultText


def ended(fox=None, owl=None, **changes):
    state = initial_state(creation(Scenario(players=(Entrant("Fox"), Entrant("Owl"))), "local", "seed"))
    players = tuple(replace(each, **(own or {})) for each, own in zip(state.players, (fox, owl), strict=True))
    state = replace(state, players=players, options=replace(state.options, tie_break="knights"), **changes)
    return replace(state, places=places(state))


def ruled(verdict, places=None):
    return Ruled(Official("a", "Judge"), verdict, VaultRef("r", "0"), None, places)


@pytest.mark.parametrize(
    ("state", "text"),
    [
        (
            ended(owl={"knights_beaten": 2}),
            "Owl wins. The Golems were level, and the winner beat more Knights.",
        ),
        (ended(owl={"knights_beaten": 2, "damage": 1}), "Fox wins. The winner's Golem has less damage."),
        (ended({"damage": 2}, resigned=(2,)), "Fox wins. Won by resignation."),
        (ended({"fell_in": (2, 1)}), "Owl wins. Only the winner's Golem was left standing."),
        (ended({"fell_in": (2, 2)}, {"fell_in": (2, 1)}), "Fox wins. The winner's Golem fell last."),
        (
            ended(stopped=True),
            "It is a draw. The game was stopped, and ranked as it stood. The best Golems finished level.",
        ),
    ],
)
def test_a_result_says_why(state, text):
    assert ResultText(["Fox", "Owl"], "en").whole(official_result(state)) == text


@pytest.mark.parametrize(
    ("notes", "counts"),
    [
        ([ruled("changed", (2, 1)), ruled("dismissed")], ((2, 1), "ruling", "ended")),
        ([ruled("void"), ruled("dismissed")], ((), "ruling", "void")),
        ([ruled("void"), ruled("dismissed"), ruled("stands")], ((1, 2), "game", "ended")),
        ([ruled("void"), ResultEntered((2, 1))], ((2, 1), "organiser", "ended")),
        ([ResultEntered(()), ruled("stands")], ((), "organiser", "void")),
        ([ResultEntered((7, 7, 7)), ruled("changed", (1,))], ((1, 2), "game", "ended")),
    ],
)
def test_the_last_note_that_sets_a_possible_result_counts(notes, counts):
    state = ended(resigned=(2,))
    for note in notes:
        state = evolve(state, note)
    result = official_result(state)
    assert (result.places, result.source, state.status) == counts
