"""Generated files, in every encoding that the docs promise."""

import json
import random
import re

import pytest

from projections.language import ROOT
from replays.encodings import ENCODINGS, UNICODE
from replays.errors import Unreadable
from replays.files import as_text
from replays.game_file import read_game
from replays.scoresheet import read_scoresheet
from replays.scoresheet.decoding import sheet_text
from server.tournaments.roster import read_roster

SURNAMES = "Иванов Петров Кузнецов Яковлев Фёдоров Щербаков Юдин Цветков Чернов Жуков Эльдаров Орлов"
BOYS = "Иван Пётр Ян Юрий Артём Максим Никита Егор Илья Тимур"
GIRLS = "Аня Алёна Юля Мария София Дарья Яна Ева"
WESTERN = "José Zoë Müller Núñez François Søren Björn Chloé García Ann Smith Lee Brown André"
ODD = "😀🦊李ب́ßЯяÉ=+#@!?$%^&*~|\\\"'{}[]<>\u200b\ufeff\ufffd\x7f\x85 aZ09"
MARKED = ("utf-8-sig", *UNICODE)
CYRILLIC = ("cp1251", "cp866", "koi8-r", "mac-cyrillic")
EXAMPLES = ROOT / "server/disputes/cardboard/examples"


def russian_name(rng):
    ending, names = rng.choice([("", BOYS), ("а", GIRLS)])
    return f"{rng.choice(SURNAMES.split())}{ending} {rng.choice(names.split())}"


def western_name(rng):
    return " ".join(rng.sample(WESTERN.split(), 2))


def class_list(rng, name, count):
    names = [name(rng) for _ in range(count)]
    title, group, letter = ("ФИО", "Класс", "А") if name is russian_name else ("Name", "Class", "A")
    delimiter = rng.choice(";,\t")
    table = [title + delimiter + group, *(f"{each}{delimiter}{rng.randint(1, 11)}{letter}" for each in names)]
    return names, rng.choice(["\n", "\r\n"]).join(rng.choice([names, table]))


def sheet(rng, language, name):
    text = (EXAMPLES / f"{language}.txt").read_text(encoding="utf-8")
    text = text.replace({"en": "Fox", "ru": "Лиса"}[language], name(rng))
    return text.replace("\n", rng.choice(["\n", "\r\n"]))


def names_in(content, **choices):
    return [player.name for player in read_roster(content, **choices).players]


LISTS = [
    *((russian_name, encoding) for encoding in (*MARKED, *CYRILLIC)),
    *((western_name, encoding) for encoding in (*MARKED, "cp1252", "mac-roman")),
]


@pytest.mark.parametrize(("name", "encoding"), LISTS)
def test_a_whole_class_is_read_with_no_encoding_named(name, encoding):
    for seed in range(8):
        names, text = class_list(random.Random(seed), name, 25)
        assert names_in(text.encode(encoding)) == names, seed


@pytest.mark.parametrize(("name", "encoding"), LISTS)
def test_the_shortest_lists_are_read_in_the_named_encoding(name, encoding):
    for seed in range(10):
        names, text = class_list(random.Random(seed), name, 1 + seed % 3)
        assert names_in(text.encode(encoding), encoding=encoding.removesuffix("-sig")) == names, seed


@pytest.mark.parametrize(("name", "encoding"), [pair for pair in LISTS if pair[1] not in MARKED[2:]])
def test_a_short_list_is_read_right_or_its_encoding_is_doubted(name, encoding):
    for seed in range(100):
        names, text = class_list(random.Random(seed), name, 1 + seed % 5)
        roster = read_roster(text.encode(encoding))
        is_right = [player.name for player in roster.players] == names
        assert is_right or "encoding_guessed" in [note.code for note in roster.notes], seed


@pytest.mark.parametrize(
    ("language", "name", "encoding"),
    [
        *(("ru", russian_name, encoding) for encoding in (*MARKED, *CYRILLIC)),
        *(("en", russian_name, encoding) for encoding in MARKED),
        ("en", western_name, "cp1252"),
    ],
)
def test_a_sheet_is_read_with_no_encoding_named(language, name, encoding):
    for seed in range(10):
        text = sheet(random.Random(seed), language, name)
        assert sheet_text(text.encode(encoding)) == text, seed


@pytest.mark.parametrize("encoding", CYRILLIC)
def test_an_english_sheet_with_a_russian_name_is_read_in_the_named_encoding(encoding):
    for seed in range(3):
        text = sheet(random.Random(seed), "en", russian_name)
        assert read_game(text.encode(encoding), encoding) == read_scoresheet(text).records(), seed


@pytest.mark.parametrize("encoding", MARKED)
def test_json_is_read_however_chaotic_its_texts(encoding):
    rng = random.Random(encoding)
    for _ in range(100):
        name = "".join(rng.choices(ODD, k=rng.choice([1, 5, 50, 2000])))
        value = rng.choice([{"seq": name}, {"players": [{"name": name}]}, [{"receipt": name}]])
        text = json.dumps(value, ensure_ascii=False, indent=rng.choice([None, 0, 4])) + rng.choice(["", "\n"])
        assert as_text(text.encode(encoding)) == text


@pytest.mark.parametrize("padding", [b"", b" "])
def test_json_is_never_read_in_a_code_page(padding):
    with pytest.raises(Unreadable, match="save it as UTF-8"):
        as_text('{"players": [{"name": "Лиса"}]}'.encode("cp1251") + padding)


@pytest.mark.parametrize("read", [read_roster, read_game])
def test_a_wrongly_named_encoding_is_refused_by_name(read):
    with pytest.raises(Unreadable) as refusal:
        read("Игроки: Лиса, Выдра".encode("cp1251"), encoding="utf-8")
    assert "not in the encoding “UTF-8”" in refusal.value.say("en")
    assert "не в кодировке «UTF-8»" in refusal.value.say("ru")


def test_the_pages_offer_every_encoding():
    script = (ROOT / "server/http/web/static/encodings.js").read_text(encoding="utf-8")
    # With a byte-order mark, these two are read by their -le and -be too.
    assert set(re.findall(r'^ +"([\w-]+)":', script, re.MULTILINE)) == set(ENCODINGS) - {"utf-16", "utf-32"}
