import codecs
import json

import pytest
import rfc8785
from hypothesis import given
from hypothesis import strategies as st

from domain.limits import MAX_FILE_BYTES
from replays import strict_json
from replays.errors import CheckFailed, Unreadable
from replays.files import read_records, write_records
from replays.game_file import verify_game
from replays.verify import verify
from tests.support.games import parsed, random_replay

CLEAN = random_replay("files", options={"rounds": 1})
TEXT = CLEAN.decode()
FIRST, SECOND, *_ = CLEAN.splitlines()


def reordered(value):
    return {key: reordered(value[key]) for key in reversed(value)} if isinstance(value, dict) else value


SAVED_AS = {
    "a byte-order mark": codecs.BOM_UTF8 + CLEAN,
    "PowerShell's redirection": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "UTF-16 with no mark": TEXT.encode("utf-16-le"),
    "UTF-32": TEXT.encode("utf-32"),
    "CRLF": CLEAN.replace(b"\n", b"\r\n"),
    "CR": CLEAN.replace(b"\n", b"\r"),
    "blank lines": b"\n \n" + CLEAN.replace(b"\n", b"\n\t\n\n"),
    "no last line feed": CLEAN.rstrip(),
    "reformatted": "".join(json.dumps(reordered(record)) + " \n" for record in parsed(CLEAN)).encode(),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(way):
    assert write_records(read_records(SAVED_AS[way])) == CLEAN


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf\r\n", "empty"),
        (CLEAN[:-30], f"line {len(CLEAN.splitlines())}: not JSON"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not UTF-8"),
        (b"PK\x03\x04\0\0", "binary"),
        (TEXT.encode("cp1251"), "save it as UTF-8"),
        (b"[" * 100_000, "nested"),
        (b'{"data":' * 17 + b"1" + b"}" * 17, "nested"),
        (b"[]", "Expected `object`"),
        (SECOND.replace(b'"number":1', b'"number":1.0'), "floats"),
        (SECOND.replace(b'"number":1', b'"number":NaN'), "floats"),
        (SECOND.replace(b'"number":1', b'"number":9007199254740992'), "2\\^53"),
        (SECOND.replace(b'"number":1', b'"number":' + b"9" * 9000), "2\\^53"),
        (SECOND.replace(b'"D1"', rb'"\ud800"'), "surrogate"),
        (SECOND.replace(b'"number":1', b'"number":2,"number":1'), "twice"),
        (SECOND.replace(b'"time":0', b'"time":1,"time":0'), "twice"),
        (SECOND.replace(b'"time":0', b'"time":0,"more":1'), "unknown field `more`"),
        (b" " * (MAX_FILE_BYTES + 1), "larger than 16 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_gets_one_line_that_names_the_cause(content, cause):
    with pytest.raises(Unreadable, match=cause) as error:
        read_records(content)
    assert "\n" not in str(error.value)


def test_a_name_with_a_line_separator_stays_on_its_line():
    replay = random_replay("a\u2028b\x85c", options={"rounds": 1})
    assert verify(read_records(replay)).created.seed == "a\u2028b\x85c"


@given(st.integers(0, len(CLEAN) - 2), st.binary(min_size=1, max_size=3).filter(lambda b: b.strip()))
def test_a_damaged_file_never_passes_for_another_game(offset, damage):
    try:
        records, _ = verify_game(CLEAN[:offset] + damage + CLEAN[offset + len(damage) :])
    except (Unreadable, CheckFailed):
        return
    assert write_records(records) == CLEAN


def test_canonical_json_matches_the_published_vectors(outside_data):
    for vector in outside_data("jcs_vectors.json")["vectors"]:
        assert strict_json.canonical(strict_json.parse(vector["input"])).hex() == vector["output_hex"]


SCALARS = st.none() | st.booleans() | st.integers(1 - 2**53, 2**53 - 1) | st.text()


@given(st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8))
def test_canonical_json_matches_an_independent_implementation(value):
    assert strict_json.canonical(value) == rfc8785.dumps(value)
