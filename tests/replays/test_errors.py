import pickle

import pytest

from domain.refusal import Refusal
from projections.language import LANGUAGES
from projections.phrases import Phrases, joined
from replays.errors import CheckFailed, Unreadable
from replays.files import read_records
from replays.scoresheet import read_scoresheet
from server.tournaments.roster import read_roster

_ = Phrases("replays.scoresheet")
LINE = _("Line {number} of the scoresheet:", number=joined([1, _("Gone: 2")], "/"))


def raised_by(read, content):
    with pytest.raises((Refusal, Unreadable)) as caught:
        read(content)
    return caught.value


def facts(error):
    plain = {name: value for name, value in vars(error).items() if not callable(value)}
    return type(error), plain, str(error), [error.say(language) for language in LANGUAGES]


@pytest.mark.parametrize(
    "make",
    [
        lambda: Refusal("illegal", "not so", "R1"),
        lambda: Refusal("not_found", LINE),
        lambda: CheckFailed(3, "the hash differs"),
        lambda: raised_by(read_records, b"\n\n{"),
        lambda: raised_by(read_scoresheet, "Игроки: Лиса, Выдра\nчепуха"),
        lambda: raised_by(read_scoresheet, "Players: Fox, Otter\nTile: 0,0 NS\nTile: 5,5 NS"),
        lambda: raised_by(read_roster, b"Name\n?????? ????\n"),
    ],
)
def test_an_error_leaves_a_worker_with_its_facts_and_its_words(make):
    error = make()
    assert facts(pickle.loads(pickle.dumps(error))) == facts(error)


def test_a_damaged_line_is_a_fact_of_the_error():
    error = raised_by(read_records, b"\n\n{")
    assert error.line == 3
    assert str(error).startswith("line 3: not JSON")


def test_an_error_speaks_its_readers_language_and_english_to_programs():
    for error in (Refusal("not_found", LINE), Unreadable(LINE)):
        assert str(error) == error.say("en") == "Line 1/Gone: 2 of the scoresheet:"
        assert "1/Выбыло: 2" in error.say("ru")
