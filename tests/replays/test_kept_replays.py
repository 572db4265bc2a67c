"""Finished games, kept for good. A change that makes one fail needs a new ruleset or format."""

import json
from pathlib import Path

import jsonschema
import pytest

from projections.rulebook import rule
from replays.files import read_records
from replays.game_records import EVENT_TYPES
from replays.history import state_after
from replays.record import record_type
from replays.schema import record_schema
from replays.verify import verify
from tests.support.games import parsed
from tests.support.process import ROOT

KEPT = sorted((Path(__file__).parent / "kept").glob("*.jsonl"))
ALL_RECORDS = [record for path in KEPT for record in parsed(path.read_bytes())]


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.stem)
def test_a_kept_game_still_verifies_and_folds_to_its_end(path):
    records = read_records(path.read_bytes())
    state = verify(records).state
    assert state.status == "ended"
    assert state_after(records) == state


def test_the_kept_games_hold_every_type_of_record():
    assert {record["type"] for record in ALL_RECORDS} >= set(map(record_type, EVENT_TYPES))


def test_every_consequence_names_a_rule_that_has_a_text():
    consequences = [
        r for r in ALL_RECORDS if r["type"] not in ("game_created", "command_accepted", "annotation")
    ]
    for rule_id in {record["data"]["rule"] for record in consequences}:
        assert rule(rule_id, "ru").text


def test_the_published_schema_is_current_and_fits_the_records():
    published = json.loads((ROOT / "docs" / "record.schema.json").read_bytes())
    assert published == json.loads(json.dumps(record_schema())), (
        "run: parobots schema -o docs/record.schema.json"
    )
    jsonschema.Draft202012Validator.check_schema(published)
    validator = jsonschema.Draft202012Validator(published)
    one_of_each = {(record["type"], tuple(record["data"])): record for record in ALL_RECORDS}
    for record in one_of_each.values():
        validator.validate(record)
        assert not validator.is_valid({**record, "data": {}})
