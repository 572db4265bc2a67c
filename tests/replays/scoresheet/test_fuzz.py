"""Any input gets a game that verifies, or an error that points into it."""

import os
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from projections.language import LANGUAGES
from replays.scoresheet import SheetError, read_scoresheet, words, write_scoresheet
from replays.scoresheet.lacking import why_unfinished
from replays.verify import verify

MUTANTS = int(os.environ.get("PAROBOTS_FUZZ", "2000"))
VOCABULARY = sorted(
    {
        word
        for vocabulary in vars(words).values()
        if isinstance(vocabulary, words.Words)
        for both in vocabulary.spellings.values()
        for word in " ".join(both).split()
    }
)
ODDITIES = [*'012345:/#"«-\n\ufeff\ud800²٣', "0,0", "-1,0", "99999999", '"\\ud800"', '""', "loop2", ""]


def answer_to(content):
    try:
        game = read_scoresheet(content)
    except SheetError as error:
        assert 1 <= error.line <= len(content) + 1
        if isinstance(content, str) and error.text:
            assert error.text[:5] in content.replace("\ud800", "\ufffd").splitlines()[error.line - 1]
        assert all(error.say(language).encode() for language in LANGUAGES)
        return type(error).__name__
    assert verify(game.records()).state == game.state
    assert game.state.over or why_unfinished(game)("ru")
    assert read_scoresheet(write_scoresheet(game.events, "ru")).state.players == game.state.players
    return "game"


def mutated(sheet, random):
    lines = sheet.splitlines()
    here, there = random.randrange(len(lines)), random.randrange(len(lines))
    parts = lines[here].split(" ")
    match random.randrange(7):
        case 0:
            del lines[here]
        case 1:
            lines.insert(here, lines[there])
        case 2:
            lines.insert(here, lines.pop(there))
        case 3:
            lines[here] = "".join(random.choice("01234") if char.isdigit() else char for char in lines[here])
        case 4:
            lines.insert(
                here, random.choice(["Stop", "Resign 1", "Pass 2", "Thinking 1", "Card: rock", "Drawn N"])
            )
        case 5:
            del lines[here + 1 :]
        case _:
            parts[random.randrange(len(parts))] = random.choice(random.choice([VOCABULARY, ODDITIES]))
            lines[here] = " ".join(parts)
    return "\n".join(lines) or "\n"


@pytest.mark.slow
def test_spoiled_sheets(random_games):
    random = Random(1)
    sheets = [write_scoresheet(game.events, random.choice(LANGUAGES)) for game in random_games]
    answers = Counter()
    for _ in range(MUTANTS):
        sheet = random.choice(sheets)
        for _ in range(random.choice([1, 1, 2, 4])):
            sheet = mutated(sheet, random)
        answers[answer_to(sheet)] += 1
    assert min(answers[kind] for kind in ("game", "IllegalSheet", "UnreadableSheet")) > MUTANTS // 20


@given(st.binary() | st.text())
def test_noise(content):
    answer_to(content)


@given(st.lists(st.lists(st.sampled_from(VOCABULARY + ODDITIES * 8), max_size=6).map(" ".join), max_size=4))
def test_word_salad(lines):
    answer_to("\n".join(["Players: a, b", *lines]))
