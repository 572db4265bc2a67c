import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.limits import MAX_ROSTER_BYTES
from replays.errors import Unreadable
from server.tournaments.roster import read_roster

CLASS_LIST = "N;Фамилия;Имя;Класс\r\n1;Иванов;Иван;5А\r\n2;Яковлева;Алёна;5Б\r\n"
PUPILS = [("Иванов Иван", "5А"), ("Яковлева Алёна", "5Б")]


def read(text, **options):
    return read_roster(text.encode() if isinstance(text, str) else text, **options)


def pupils(roster):
    return [(player.name, player.group) for player in roster.players]


def codes(roster):
    return [note.code for note in roster.notes]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1251", "cp866", "koi8-r", "mac-cyrillic", "utf-16", "utf-16-le"]
)
@pytest.mark.parametrize("delimiter", [";", ",", "\t", " | "])
def test_encodings_and_delimiters(encoding, delimiter):
    assert pupils(read(CLASS_LIST.replace(";", delimiter).encode(encoding))) == PUPILS


@pytest.mark.parametrize(("name", "encoding"), [("Ян", "cp1251"), ("ЮЛЯ", "cp1251")])
def test_one_short_name_is_enough_to_tell_the_encoding(name, encoding):
    assert pupils(read(name.encode(encoding))) == [(name, "")]


def test_a_wrong_guess_is_doubted_and_can_be_overruled():
    content = "José Núñez".encode("cp1252")
    assert codes(read(content)) == ["encoding_guessed", "mixed_alphabets"]
    assert pupils(read(content, encoding="cp1252")) == [("José Núñez", "")]


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n" + CLASS_LIST,
        "Список участников, осень;;;\n;;;\n" + CLASS_LIST + ";;;\nИтого: 2;;;\n",
        "Участники\n" + CLASS_LIST,
        CLASS_LIST.replace("\r\n", "\r"),
        CLASS_LIST.replace("Яковлева", "Яковлева".encode().decode("cp1251")),
        "Класс;Имя;ФАМИЛИЯ*\n5А; Иван ;Иванов\xa0\n5Б;Але\u0308на;Яковлева\n",
        "Ф.И.О. учащегося;ФИО родителя;Кл.\nИванов Иван;Иванова Анна;5А\nЯковлева Алёна;Яковлев Олег;5Б\n",
        "Участник;;Класс\nФамилия;Имя;\nИванов;Иван;5А\nЯковлева;Алёна;5Б\n",
        "Last name,First name,Class\nИванов,Иван,5А\nLast name,First name,Class\nЯковлева,Алёна,5Б\n",
        "ФИО             Класс\nИванов Иван     5А\nЯковлева Алёна  5Б\n",
        "Кто играет;Класс\nИванов Иван;5А\nЯковлева Алёна;5Б\n",
        "1\tИванов\tИван\t5А\n2\tЯковлева\tАлёна\t5Б\n",
        "Список класса\n5А класс\n1. Иванов Иван\n\n5Б:\n1) Яковлева Алёна\n",
        "Иванов Иван 5А\nЯковлева Алёна (5Б)",
    ],
)
def test_lists_as_people_write_them(text):
    assert pupils(read(text)) == PUPILS


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Аня, Боря, Вася", ["Аня", "Боря", "Вася"]),
        ("Иванов;Иван;Иванович", ["Иванов Иван Иванович"]),
        ("Фамилия, имя\nКим Аня\nЛим Боря", ["Ким Аня", "Лим Боря"]),
        ("№;Фамилия, имя\n1;Ким, Аня\n2;Лим, Боря", ["Ким, Аня", "Лим, Боря"]),
        ("Аня, Боря\nВася, Галя, Дима", ["Аня", "Боря", "Вася", "Галя", "Дима"]),
        ("Осенний кубок\nКласс: 5А\nКим А.", ["Ким А."]),
        ("Timestamp,What is your name?\n2024/01/01,Ann Lee", ["Ann Lee"]),
        ("Имя;Класс\nАня", ["Аня"]),
        ("Surname;Name\nSmith;Ann", ["Ann Smith"]),
        ("Name\nSmith, Ann\nLee, Bo\nRay, Cy", ["Smith, Ann", "Lee, Bo", "Ray, Cy"]),
        ('Name;Class\n"Ann\nSmith";5A', ["Ann Smith"]),
        ("Jimmy Page\nNa Li\nЛистов Игорь", ["Jimmy Page", "Na Li", "Листов Игорь"]),
    ],
)
def test_names(text, names):
    assert [player.name for player in read(text).players] == names


def test_duplicates_are_named_however_they_are_spelled():
    roster = read("ФИО;Класс\nСемёнов Пётр;5А\nКим Аня;5А\nпетр  семенов;5А\nКим Аня;6А\n", language="ru")
    assert [player.repeats for player in roster.players] == [None, None, 2, None]
    assert [(note.code, note.rows) for note in roster.notes] == [("duplicate", (2, 4)), ("namesakes", (3, 5))]
    assert roster.notes[0].message == "«Семёнов Пётр» встречается в списке не один раз: строки 2, 4."


def test_one_class_gets_one_spelling():
    roster = read('Имя;Класс\nАня;5А\nБоря;5А\nВася;5 а\nГаля;5A\nДима;5 "А"\nЕва;5B\nЖеня;5В')
    assert [player.group for player in roster.players] == ["5А"] * 5 + ["5B", "5В"]
    assert codes(roster) == ["respelled"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Фамилия;Имя\nИванов;\nКим;Аня", "part_of_name"),
        ("Имя;Класс\nАня;5А\n;6 лет", "row_left_out"),
        ("Name,Class\nSmith, Ann,5A", "extra_cells"),
        ("Иванoв Иван", "mixed_alphabets"),
        ("Имя;Группа\nАня;10.дек", "group_is_date"),
        ("Ким Аня;Лим Боря\nЦой Вера;Пак Гена", "unread_column"),
        ("=1+cmd", "odd_name"),
        ("Имя;Класс;Возрастная группа\nАня;5А;до 12", "rival_column"),
        ("Имя;Ник\nАня;Лиса\nБоря;лиса", "nickname_taken"),
        ("Аня Ким;Омск\nБоря Лим;Томск", "no_header"),
    ],
)
def test_every_doubt_is_named(text, code):
    assert code in codes(read(text, encoding="utf-8"))


def test_the_columns_can_be_chosen():
    roster = read("Имя;Класс;Возрастная группа\nАня;5А;до 12", roles=["name", "club", "group"])
    assert [(player.club, player.group) for player in roster.players] == [("5А", "до 12")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param("", "No names", id="empty"),
        pytest.param("Фамилия;Имя\n", "No names", id="header only"),
        pytest.param("Class,Club\n5A,Otters\n", "No names", id="no name column"),
        pytest.param(b"%PDF-1.4 Ann", "neither a spreadsheet", id="pdf"),
        pytest.param(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither a spreadsheet", id="picture"),
        pytest.param('Имя;Клуб\nАня;"Квант\nБоря;"Луч"\n', "Row 2 opens a quotation mark", id="quote"),
        pytest.param("Name\n?????? ????\n", "Row 2 lost its letters", id="lost letters"),
        pytest.param("Я" * 201, "longer than 200", id="long name"),
        pytest.param("a" * 200_000, "too long", id="long row"),
        pytest.param("Ann\n" * 2001, "more than 2000 players", id="many players"),
        pytest.param("a," * 300 + "\n", "too big", id="many columns"),
        pytest.param(b"a" * (MAX_ROSTER_BYTES + 1), "larger than 2 MB", id="large file"),
    ],
)
def test_refusals_name_their_cause_in_both_languages(content, cause):
    with pytest.raises(match=cause) as refusal:
        read(content)
    assert cause not in refusal.value.say("ru")


PIECES = ["Имя", "Фамилия", "Класс", "Аня", "5А", "1.", ";", ",", "\t", "\n", "\r", '"', "  ", "sep=", "\0"]


@given(st.binary(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_anything_gives_named_players_or_a_refusal(content):
    try:
        roster = read(content)
    except Unreadable:
        return
    assert roster.players
    assert all(player.name.strip() for player in roster.players)


@pytest.mark.parametrize(
    "text",
    [
        "Nick,Jones\nAnn,Smith\nTom,Brown\nEve,Hall",
        "Иванова\tАня\nПетров\tБоря\nСидоров\tНик\nФомин\tЕгор",
        "Smith,Ann\nJones,Nick\nChild,Lee\nBrown,Tom",
    ],
)
def test_a_child_whose_name_could_title_a_column_is_no_header(text):
    players = read(text).players
    assert [player.name for player in players] == text.replace(",", " ").replace("\t", " ").splitlines()
    assert not any(player.nickname for player in players)


def test_whatever_would_go_public_for_good_is_pointed_out():
    assert codes(read("Name,Nickname\nAnn Smith,Annie")) == ["public_nicknames"]
    assert codes(read("Name,Class\nSmith, John\nAnn Lee,5B")) == ["group_like_name"]


@pytest.mark.parametrize(
    "text",
    [
        "№;5А;№;5Б\n1;Иванов Иван;1;Яковлева Алёна",
        "№;ФИО;Класс;;№;ФИО;Класс\n1;Иванов Иван;5А;;2;Яковлева Алёна;5Б",
        "5А;;5Б\n№;ФИО;№;ФИО\n1;Иванов Иван;1;Яковлева Алёна",
        "Отметка времени;Как тебя зовут?;В каком классе ты учишься?\n1;Иванов Иван;5А\n2;Яковлева Алёна;5Б",
    ],
)
def test_lists_side_by_side_and_answers_to_a_form(text):
    assert pupils(read(text)) == PUPILS


def test_a_pupil_who_has_left_is_marked():
    roster = read("ФИО;Примечание\nИванов Иван;выбыл 01.10\nВыбылова Алёна;")
    assert [player.left for player in roster.players] == [True, False]
