import re
from functools import cache
from typing import get_args

import msgspec
import pytest

from domain import annotations as a
from domain.scenario import Entrant, Scenario
from projections.language import LANGUAGES
from projections.narration import TELLERS, Narrator
from projections.rulebook import rules
from projections.secrets import seen_data
from replays.game_records import EVENT_TYPES
from replays.record import record_type
from server.bots.match import play_out

NAMES = ("Лиса", "Выдра", "Ёж", "Сова")
ARBITER = a.Official("o1", "Филин")
REASON = a.VaultRef("n1", "00")
ANNOTATIONS = [
    a.ResultEntered((2, 1)),
    a.SeatArrived(1),
    a.ClockStarted("grace_over"),
    a.ClockRestarted(),
    a.ClockShifted(2500),
    a.DeviceShared((1, 2)),
    a.RematchOffered(1, "next"),
    a.Paused(ARBITER),
    a.Resumed(ARBITER),
    a.StoppedBy(ARBITER),
    a.TimeAdded(ARBITER, 21),
    a.Flagged(2, 40),
    a.Flagged(2, 40, by=ARBITER),
    a.Ruled(ARBITER, "stands", REASON),
    a.Ruled(ARBITER, "void", REASON),
    a.Ruled(ARBITER, "changed", REASON, places=(2, 1, 3, 3)),
    a.SecretsOpened(ARBITER),
]


@cache
def played_records():
    players = tuple(Entrant(name, bot="random") for name in NAMES)
    games = [play_out(Scenario(players, seed=f"story {number}")) for number in range(25)]
    return [(record.type, msgspec.json.decode(record.data)) for game in games for record in game.records()]


def told(language, type_, viewer="all", **data):
    return Narrator(NAMES, language).tell(type_, {"rule": "R2", **data}, viewer).text


def test_every_record_type_and_annotation_has_a_teller():
    assert set(TELLERS) == {*map(record_type, EVENT_TYPES), "annotation"}
    assert {type(note) for note in ANNOTATIONS} == set(get_args(a.KnownAnnotation))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("viewer", ["all", "spectator", 2])
def test_every_record_is_a_finished_sentence_with_a_real_rule(language, viewer):
    narrator = Narrator(NAMES, language)
    for type_, data in played_records():
        sentence = narrator.tell(type_, data, viewer)
        assert sentence.text[0].isupper() and sentence.text.endswith("."), sentence
        assert not re.search(r"[{}_#]|None" if language == "en" else r"[{}_#a-zA-Z]", sentence.text), sentence
        assert sentence.rule in rules(language)


@pytest.mark.parametrize("viewer", ["spectator", 1])
def test_a_redacted_record_reads_like_the_whole_one_told_to_that_viewer(viewer):
    narrator = Narrator(NAMES, "en")
    for type_, data in played_records():
        assert narrator.tell(type_, seen_data(type_, data, viewer)) == narrator.tell(type_, data, viewer)


def test_a_program_is_told_only_to_those_who_may_see_it():
    program = {"seat": 1, "lines": [["condition", "attack", "left"], ["wait"]]}
    whole = "Лиса hands in a program: Condition (Attack / Left), Wait."
    assert told("en", "program_handed_in", 1, **program) == whole
    assert told("en", "program_handed_in", 2, **program) == "Лиса hands in a program."
    assert told("en", "program_handed_in", 2, seat=1, lines=[]) == "Лиса hands in a program."


@pytest.mark.parametrize(
    ("sums", "russian"),
    [
        ({"hits": 1, "damage": 2}, "Ёж теряет 1 жизнь."),
        (
            {"hits": 2, "bombs": 1, "defended": 1, "damage": 3},
            "Ёж теряет 2 жизни (урон: удары +2, Защита −1, бомбы +1).",
        ),
        ({"hits": 1, "defended": 1, "damage": 1}, "Ёж не теряет жизней (урон: удары +1, Защита −1)."),
        ({"repairs": 1, "damage": 0}, "Ёж возвращает 1 жизнь (урон: Инструменты −1)."),
        ({"repairs": 1, "before": 0, "damage": 0}, "Ёж находит Инструменты, но чинить нечего."),
    ],
)
def test_damage_is_told_with_its_arithmetic(sums, russian):
    nothing = {"seat": 3, "hits": 0, "defended": 0, "bombs": 0, "repairs": 0, "before": 1}
    assert told("ru", "damage_summed", **nothing | sums) == russian


@pytest.mark.parametrize("note", ANNOTATIONS)
def test_an_annotation_has_a_sentence_of_its_own(note):
    sentence = Narrator(NAMES, "ru").tell("annotation", msgspec.to_builtins(note))
    assert not re.search("[a-z{}]", sentence.text)


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ({"kind": "applause", "seat": [1]}, "A note is added to the record: “applause”."),
        ({"kind": "paused"}, "A note is added to the record: “paused”."),
        ({"kind": "seat_arrived", "seat": 9}, "Seat 9 comes to the table."),
    ],
)
def test_another_programs_annotation_is_told_as_far_as_it_makes_sense(data, text):
    sentence = Narrator(NAMES, "en").tell("annotation", data)
    assert (sentence.text, sentence.seat) == (text, None)


def test_results():
    narrator = Narrator(["Fox", "Fox", "Otter"], "en")
    assert narrator.result([2, 1, 3]) == "Fox (2) wins."
    assert narrator.result([1, 3, 1]) == "Fox (1) and Otter share first place."
    assert narrator.result([1, 1, 1]) == "It is a draw."
