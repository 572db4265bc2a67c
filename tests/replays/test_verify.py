import copy
from random import Random

import pytest
from msgspec import Raw

from replays.errors import CheckFailed, Unreadable
from replays.files import read_records, write_records
from replays.game_file import verify_game
from replays.record import Record, link_hash
from replays.verify import sound_part, verify
from tests.support.games import dumped, parsed, random_replay, rechained

GAME = parsed(random_replay("verify", players=3, options={"rounds": 3, "tokens": 2}))
COMMANDS = [index for index, record in enumerate(GAME) if record["type"] == "command_accepted"]


def check(records):
    return verify(read_records(dumped(records)))


def failure(records):
    with pytest.raises(CheckFailed) as failed:
        check(records)
    return failed.value


def leaves(value, path=()):
    if isinstance(value, dict | list) and value:
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path


def changed(records, index, path):
    records = [*records[:index], copy.deepcopy(records[index]), *records[index + 1 :]]
    holder = records[index]
    for key in path[:-1]:
        holder = holder[key]
    old = holder[path[-1]]
    holder[path[-1]] = (
        (not old) if isinstance(old, bool) else old + "x" if isinstance(old, str) else (old or 0) + 1
    )
    return records


def annotation(**data):
    return {"time": 0, "type": "annotation", "data": data}


def test_hashes_and_salts_are_as_the_format_says():
    assert rechained(GAME) == GAME
    assert check(GAME).state.places == tuple(GAME[-1]["data"]["places"])


def test_changing_any_one_value_breaks_the_chain_there():
    random = Random(1)
    for index in range(1, len(GAME)):
        path = random.choice(list(leaves(GAME[index])))
        assert failure(changed(GAME, index, path)[: index + 1]).seq == index + 1


def test_every_field_of_every_consequence_is_checked_even_with_new_hashes():
    first_of_type = {
        record["type"]: index for index, record in reversed(list(enumerate(GAME))) if "rule" in record["data"]
    }
    assert len(first_of_type) > 15
    for index in first_of_type.values():
        for path in leaves(GAME[index]["data"], ("data",)):
            if path[-1] != "salt":
                assert failure(rechained(changed(GAME, index, path)[: index + 1])).seq == index + 1


@pytest.mark.parametrize("field", ["seed", "seed_hash", "ruleset", "origin"])
def test_a_forged_first_record_fails(field):
    assert failure(rechained(changed(GAME, 0, ("data", field)))).seq == 1


@pytest.mark.parametrize(
    "forgery", [{"turn": 99}, {"seat": 2}, {"seat": 0}, {"by": "clock"}, {"ask": "thief"}, {"x": 1}]
)
def test_a_forged_command_fails(forgery):
    records = copy.deepcopy(GAME)
    records[COMMANDS[0]]["data"] |= forgery
    assert failure(rechained(records)).seq == COMMANDS[0] + 1


def test_an_illegal_command_fails_with_its_rule():
    records = copy.deepcopy(GAME)
    records[COMMANDS[0]]["data"]["command"]["at"] = [5, 5]
    assert "(rule S1)" in failure(rechained(records)).reason


def test_a_record_dropped_doubled_or_added_after_the_end_fails():
    index = COMMANDS[3] + 1
    assert failure(GAME[:index] + GAME[index + 1 :]).seq == index + 1
    assert failure(rechained(GAME[:index] + GAME[index + 1 :])).seq == index + 1
    assert failure(rechained(GAME[: index + 1] + GAME[index:])).seq == index + 2
    assert failure(rechained([*GAME, GAME[COMMANDS[-1]]])).seq == len(GAME) + 1
    assert failure(GAME[1:]).seq == 1


def test_a_file_may_stop_between_commands_but_not_among_consequences():
    assert check(GAME[: COMMANDS[5]]).state.status == "playing"
    sound, failed = sound_part(read_records(dumped(GAME[: COMMANDS[5] + 1])))
    assert (len(sound), failed.seq) == (COMMANDS[5] + 1, COMMANDS[5] + 2)


@pytest.mark.parametrize(
    "note",
    [
        annotation(kind="from-the-future", nested={"\U0001f602": 1, "\ufb33": [2]}),
        annotation(kind="paused", by="a shape that is not ours"),
        annotation(kind="paused", by={"id": "a", "nickname": "Owl"}),
    ],
)
def test_an_annotation_stands_between_commands_or_after_the_end(note):
    index = COMMANDS[4]
    assert (
        check(rechained([*GAME[:index], note, *GAME[index:], note])).state.places == check(GAME).state.places
    )
    assert failure(rechained([*GAME[: index + 1], note, *GAME[index + 1 :]])).seq == index + 2


def test_an_annotation_needs_a_kind():
    assert failure(rechained([*GAME, annotation(text="hello")])).seq == len(GAME) + 1


def test_a_void_game_takes_no_more_commands():
    by, reason = {"id": "a", "nickname": "Owl"}, {"id": "r", "digest": "d"}
    void, index = annotation(kind="ruled", by=by, verdict="void", reason=reason), COMMANDS[4]
    assert check(rechained([*GAME[:index], void])).state.status == "void"
    assert failure(rechained([*GAME[:index], void, *GAME[index:]])).seq == index + 2


@pytest.mark.parametrize("version", [2, 0, "1", True, None])
def test_an_unknown_format_is_unreadable(version):
    records = copy.deepcopy(GAME)
    records[0]["data"]["format"] = version
    with pytest.raises(Unreadable, match="format"):
        check(rechained(records))


@pytest.mark.parametrize(
    "data", [b'{"kind":"x","a":1}', b'{"a":1.5,"kind":"x"}', b'{"kind":"x","kind":"y"}', b"[]"]
)
def test_a_hash_over_data_that_is_not_canonical_does_not_pass_by_the_short_cut(data):
    records = read_records(dumped(GAME))
    seq, previous = len(records) + 1, records[-1].hash
    records.append(Record(seq, 0, "annotation", Raw(data), link_hash(previous, seq, 0, "annotation", data)))
    assert verify_game(write_records(records[:-1]))[1].state.places
    with pytest.raises((CheckFailed, Unreadable)):
        verify_game(write_records(records))
