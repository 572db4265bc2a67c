"""A sheet reads the same however it was typed and saved."""

import re
import unicodedata

import pytest

from projections.language import LANGUAGES, ROOT
from replays.game_file import read_game
from replays.scoresheet import SheetError, read_scoresheet, words, write_scoresheet
from replays.scoresheet.cursor import Cursor
from replays.scoresheet.errors import Source
from replays.scoresheet.parser import LINES
from replays.scoresheet.sheet import PositionNotes, Sheet

EXAMPLES = {
    language: (ROOT / f"server/disputes/cardboard/examples/{language}.txt").read_text(encoding="utf-8")
    for language in LANGUAGES
}
TO_LATIN = str.maketrans("аеорсухАВЕКМНОРСТХ", "aeopcyxABEKMHOPCTX")
TO_CYRILLIC = str.maketrans("aeopcyxABEKMHOPCTX", "аеорсухАВЕКМНОРСТХ")
RETYPINGS = {
    "upper case": str.upper,
    "lower case": str.lower,
    "no ё": lambda text: text.replace("ё", "е"),
    "ё as two characters": lambda text: unicodedata.normalize("NFD", text),
    "Latin look-alikes": lambda text: text.translate(TO_LATIN),
    "Cyrillic look-alikes": lambda text: text.translate(TO_CYRILLIC),
    "wide spacing": lambda text: (
        text.replace(" ", " \t\u00a0").replace(",", " , ").replace("\n", "  \n\n   ")
    ),
    "tight spacing": lambda text: re.sub(r" ?([:/]) ?", r"\1", text).replace("Round ", "Round"),
    "no punctuation": lambda text: re.sub(r"[:,]| / ", " ", text),
    "commas between lines": lambda text: text.replace(" / ", ", "),
    "places in brackets": lambda text: re.sub(r"(\d),(\d)", r"[\1, \2]", text),
    "comments": lambda text: text.replace("\n", ' # "1: wait"\n// Round 9\n'),
    "times sign": lambda text: re.sub("(loop|цикл)2", r"\1 ×2", text),
    "x for times": lambda text: text.replace("loop2", "loopx2").replace("цикл2", "цикл х 2"),
    "short words": lambda text: re.sub(r"(forw|att|def|впер|защ|напр)\w+", r"\1", text),
    "invisible marks": lambda text: text.replace("а", "а\u00ad").replace(" ", " \u200b"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("way", RETYPINGS)
def test_typing_does_not_matter(way, language):
    players, rest = EXAMPLES[language].split("\n", 1)
    retyped = f"{players}\n{RETYPINGS[way](rest)}"
    assert read_scoresheet(retyped).records() == read_scoresheet(EXAMPLES[language]).records()


@pytest.mark.parametrize(
    "encoding",
    ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "cp866", "koi8-r", "mac-cyrillic"],
)
def test_a_russian_sheet_in_any_encoding(encoding):
    saved = EXAMPLES["ru"].replace("\n", "\r\n").encode(encoding)
    assert read_game(saved) == read_scoresheet(EXAMPLES["ru"]).records()


@pytest.mark.parametrize(("name", "encoding"), [("Лиса", "cp1251"), ("Zoë Müller", "cp1252")])
def test_names_in_an_english_sheet_keep_their_letters(name, encoding):
    game = read_scoresheet(EXAMPLES["en"].replace("Fox", name).encode(encoding))
    assert game.state.player(1).name == name


@pytest.mark.parametrize(
    ("usual", "typed"),
    [
        ("Игроки: Лиса, Выдра", "[Протокол]\nСтол 4\nИгрок №1 — Лиса\n2 игрок: «Выдра»"),
        ("Лиса, Выдра", "Лиса и Выдра"),
        ("Раундов: 2", "Раундов — 2"),
        ("Позиция", "=== Позиция ===\n-----"),
        ("2,0 ЮЗ", "2,0 Ю3"),
        ("1,0 ВЮЗ / ", "1,0 ВЮ3 "),
        ("2,1 З копьё", "копьё 2,1 3"),
        ("1,0 / 0,1", "1,0 и 0,1"),
        ("Раунд 1: цикл2", "Раунд 1. Бонус: Цикл-2"),
        ("Раунд 2: нет", "2 раунд — без Бонуса"),
        ("1: вперёд", "Игрок 1: вперёд"),
        ("Карта: щепки", "Бочка: щепки"),
        ("Замена 1: строка 3 на", "1: замена 3"),
        ("Места: 1 2", "Результат: 1-2"),
    ],
)
def test_other_ways_to_say_it(usual, typed):
    assert usual in EXAMPLES["ru"]
    retyped = EXAMPLES["ru"].replace(usual, typed)
    assert read_game(retyped.encode()) == read_scoresheet(EXAMPLES["ru"]).records()


def test_the_two_examples_are_one_game():
    english, russian = (read_scoresheet(EXAMPLES[language]) for language in LANGUAGES)
    assert english.events[1:] == russian.events[1:]
    assert english.state.places == (1, 2)


def test_a_program_may_begin_with_its_players_name():
    named = re.sub("(?m)^1:", "лиса :", EXAMPLES["ru"])
    assert read_scoresheet(named).events == read_scoresheet(EXAMPLES["ru"]).events


def test_an_offer_that_the_sheet_ignores_was_declined():
    game = read_scoresheet(EXAMPLES["en"].replace("Swap 1: line 3 to attack", "").replace("Places: 1 2", ""))
    assert "Pass 1" in write_scoresheet(game.events, "en")
    assert game.state.over


@pytest.mark.parametrize(("ending", "reason"), [("Stop", "stopped"), ("Resign 2", "resignation")])
def test_a_game_may_end_between_rounds(ending, reason):
    first_round = EXAMPLES["en"].split("Round 2")[0].replace("Swap 1: line 3 to attack", "")
    round_ended = read_scoresheet(first_round).events[-1]
    game = read_scoresheet(first_round + ending)
    assert round_ended in game.events
    assert (game.events[-1].reason, game.state.round) == (reason, 1)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("keyword", LINES)
def test_the_example_in_an_error_is_a_line_of_its_kind(keyword, language):
    reader, example = LINES[keyword]
    line = Cursor(Source(1, example(language)))
    sheet = Sheet(names=[] if keyword.startswith("player") else ["a", "b"])
    sheet.position = PositionNotes(line.source) if keyword == "gone" else None
    assert line.word(words.KEYWORDS) == keyword
    reader(line, sheet)
    line.finish()


def test_no_word_looks_like_one_with_another_meaning():
    vocabularies = [value for value in vars(words).values() if isinstance(value, words.Words)]
    for vocabulary in vocabularies:
        for key, both in vocabulary.spellings.items():
            assert {vocabulary.exactly(word) for word in " ".join(both).split()} == {key}


BY_NUMBER = """Игроки: Маша Иванова, Петя, Коля
Позиция
Клетки: 0,0 В / 1,0 ВЗ / 2,0 ВЗ / 3,0 З
Голем 1: 0,0 В меч
Голем 2: 2,0 В копьё
Голем 3: 3,0 В броня
Рыцарь: 1,0
Раунд 1: цикл2
1: вперёд / налево / цикл2 удар / ждать
2: ждать / защита / удар / налево
3: простой
Карта 1: вор
Кража 1: у 2 строка 3
Раунд 2: нет
Сдаётся 3
"""


@pytest.mark.parametrize(
    ("plain", "typed"),
    [
        ("Петя, Коля", "Петя и Коля"),
        ("Голем 1:", "Голем Маши:"),
        ("Голем 1:", "Голем Маша Иванова"),
        ("\n1: ", "\nМаша: "),
        ("Карта 1:", "Карта Маши Ивановой:"),
        ("Кража 1: у 2", "Кража Маша: у Пети"),
        ("Сдаётся 3", "Сдаётся Коля"),
        ("В меч", "восток, с мечом"),
        ("/ налево /", "/ поворот налево /"),
        ("вперёд / налево / цикл2 удар / ждать", "1) вперёд; 2) налево; 3) цикл 2 удар; 4) ждать"),
    ],
)
def test_names_and_turns_of_phrase_that_people_use(plain, typed):
    assert plain in BY_NUMBER
    assert read_scoresheet(BY_NUMBER.replace(plain, typed)).records() == read_scoresheet(BY_NUMBER).records()


def test_a_name_that_may_be_either_player_is_not_guessed():
    sheet = BY_NUMBER.replace("Петя, Коля", "Александр, Александра").replace("у 2", "у Александра")
    with pytest.raises(SheetError, match="Под имя «Александра» подходит несколько"):
        read_scoresheet(sheet)


def test_a_resignation_between_rounds_is_told_where_it_goes():
    with pytest.raises(SheetError, match="сдача относится к раунду 2"):
        read_scoresheet(BY_NUMBER.replace("Раунд 2: нет\n", ""))
