"""Lists that hold more than pupils. The lists and their right readings are model-labelled."""

import json
from pathlib import Path

import pytest

from tests.server.tournaments.roster.test_text import codes, read

LISTS = Path(__file__).with_name("lists")
EXPECTED = json.loads((LISTS / "expected.json").read_text(encoding="utf-8"))


def staying(roster):
    return [player for player in roster.players if not player.left]


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * name.endswith(".xlsx")) for name in EXPECTED]
)
def test_lists_from_journals_gradebooks_and_forms(name):
    players = staying(read((LISTS / name).read_bytes()))
    found = {"names": [each.name for each in players], "groups": [each.group for each in players]}
    assert {key: found[key] for key in EXPECTED[name]} == EXPECTED[name]
    assert not any(each.club or each.nickname for each in players)


RUSSIAN = ["Ким Аня", "Лосев Боря", "Цой Вера"]
ENGLISH = ["Ann Lee", "Tom Ray", "Eve Hall"]


@pytest.mark.parametrize(
    ("text", "groups", "club"),
    [
        ("Student,Grade,Feedback\nAnn Lee,7,Good\nTom Ray,9,Great\nEve Hall,4,See me", [""] * 3, ""),
        ("Name,Form,Grade\nAnn Lee,7B,A*\nTom Ray,7B,C\nEve Hall,7B,B+", ["7B"] * 3, ""),
        ("ФИО;Группа\nКим Аня;основная\nЛосев Боря;специальная\nЦой Вера;подготовительная", [""] * 3, ""),
        (
            "ФИО;Класс;Учреждение\nКим Аня;5А;детский дом № 3\nЛосев Боря;5А;ПНД\nЦой Вера;5А;КДН",
            ["5А"] * 3,
            "",
        ),
        (
            "Name,Category,Team\nAnn Lee,FSM,Social care\nTom Ray,SEN,CAMHS\nEve Hall,EAL,Safeguarding",
            [""] * 3,
            "",
        ),
        (
            "Участник;Категория\nКим Аня;до 10 лет\nЛосев Боря;до 12 лет\nЦой Вера;до 12 лет",
            ["до 10 лет", "до 12 лет", "до 12 лет"],
            "",
        ),
        (
            "Surname\tForename\tClass\tGrade\nLee\tAnn\t6C\t71%\nRay\tTom\t6C\t55%\nHall\tEve\t6C\t93%",
            ["6C"] * 3,
            "",
        ),
        ("Pupil,Test score,Grade\nAnn Lee,31,4a\nTom Ray,22,3c\nEve Hall,40,5b", [""] * 3, ""),
        (
            (
                "Student Name,Grade,School\nAnn Lee,5th,Oak School\nTom Ray,5th,Oak School\n"
                "Eve Hall,6th,Oak School"
            ),
            ["5th", "5th", "6th"],
            "Oak School",
        ),
        ("№|Ф.И.О.|Группа|Диагноз\n1|Ким Аня|2|миопия\n2|Лосев Боря|3|астма\n3|Цой Вера|1|", [""] * 3, ""),
        (
            (
                "Категория;Обучающийся;Кл.;Школа\nмалоимущие;Ким Аня;7 «Б»;Лицей 2\n"
                "сирота;Лосев Боря;7 «Б»;Лицей 2\n;Цой Вера;7 «Б»;Лицей 2"
            ),
            ["7 «Б»"] * 3,
            "Лицей 2",
        ),
        (
            "Ким Аня;льготное питание\nЛосев Боря;школа-интернат VIII вида\nЦой Вера;коррекционная школа",
            [""] * 3,
            "",
        ),
        ("Q1. First names,Q2. Last names,Q3. Classes\nAnn,Lee,5A\nTom,Ray,5A\nEve,Hall,5A", ["5A"] * 3, ""),
        ("Литера;ФИО;Класс\nА;Ким Аня;5\nБ;Лосев Боря;5\nБ;Цой Вера;6", ["5А", "5Б", "6Б"], ""),
        (
            "1) Фамилии учеников\t2) Имена\t3) Группы\nКим\tАня\t5А\nЛосев\tБоря\t5А\nЦой\tВера\t5А",
            ["5А"] * 3,
            "",
        ),
        ("Name,Year,Section\nAnn Lee,7,A\nTom Ray,7,B\nEve Hall,8,A", ["7A", "7B", "8A"], ""),
        ("Имя;ФИО;Классы\nКим Аня;;5А\nЛосев Боря;;5А\nЦой Вера;;5А", ["5А"] * 3, ""),
        (
            (
                "ФИО заявителя;Как зовут вашего ребёнка?;Класс ребёнка\nКим Ольга;Ким Аня;4А\n"
                "Лосев Пётр;Лосев Боря;4А\nЦой Нина;Цой Вера;4А"
            ),
            ["4А"] * 3,
            "",
        ),
        ("Name,Section,Grade\nAnn Lee,A,9\nTom Ray,A,4\nEve Hall,B,7", [""] * 3, ""),
        ("Name,Grade,Class\nAnn Lee,5,A\nTom Ray,5,A\nEve Hall,5,B", ["5A", "5A", "5B"], ""),
    ],
)
def test_only_a_plain_class_or_club_is_taken(text, groups, club):
    players = read(text).players
    assert [each.name for each in players] in (RUSSIAN, ENGLISH)
    assert [(each.group, each.club) for each in players] == [(group, club) for group in groups]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Name,Phone,Child's name\nMary Lee,1,Ann Lee\nJohn Ray,2,Tom Ray\nSue Hall,3,Eve Hall", ENGLISH),
        (
            (
                "Фамилия;Имя;Телефон;ФИО ребёнка\nКим;Ольга;1;Ким Аня\nЛосев;Пётр;2;Лосев Боря\n"
                "Цой;Нина;3;Цой Вера"
            ),
            RUSSIAN,
        ),
        (
            (
                "Parent;;Pupil;\nFirst name;Last name;First name;Last name\nMary;Lee;Ann;Lee\n"
                "John;Ray;Tom;Ray\nSue;Hall;Eve;Hall"
            ),
            ENGLISH,
        ),
        ("Name,Quiz 1\nPoints Possible,10\nAnn Lee,7\nTom Ray,8\nEve Hall,9\nClass average,8", ENGLISH),
        (
            (
                "№;ФИО;Класс\n1;Ким Аня;5А\n2;Лосев Боря;5А\n3;Цой Вера;5А\n\nСопровождающие\n"
                "1;Орлова Нина Ильинична;"
            ),
            RUSSIAN,
        ),
        ("Name\nAnn Lee\nJo Teacher\nMax Page", ["Ann Lee", "Jo Teacher", "Max Page"]),
        ("Ким Аня\nПак Гена - выбыл\nЛосев Боря\nЦой Вера", RUSSIAN),
        (
            (
                "Guardian name,Full name,Year group\nMary Lee,Ann Lee,Year 5\nJohn Ray,Tom Ray,Year 5\n"
                "Sue Hall,Eve Hall,Year 5"
            ),
            ENGLISH,
        ),
        (
            (
                "Timestamp,Your full name,Name of your son or daughter\n1,Mary Lee,Ann Lee\n"
                "2,John Ray,Tom Ray\n3,Sue Hall,Eve Hall"
            ),
            ENGLISH,
        ),
        (
            (
                "<table><tr><td colspan=2>Мать<td colspan=2>Сведения об ученике"
                "<tr><td>ФИО<td>Работа<td>ФИО<td>Класс<tr><td>Ким Ольга<td>завод<td>Ким Аня<td>3В"
                "<tr><td>Лосева Ия<td>банк<td>Лосев Боря<td>3В"
                "<tr><td>Цой Нина<td>дом<td>Цой Вера<td>3В</table>"
            ),
            RUSSIAN,
        ),
        (
            (
                "Фамилия;Имя;Задача 1;Задача 2\nМакс. балл;;7;7\nКим;Аня;3;7\nЛосев;Боря;7;7\nЦой;Вера;0;1\n"
                "Решили полностью;;1;2\nПроцент выполнения;;48;71"
            ),
            RUSSIAN,
        ),
        (
            (
                "Student,Score\nAnn Lee,7\nTom Ray,8\nEve Hall,9\nMedian,8\nStandard deviation,1\n"
                "Highest score,9\nOut of,10"
            ),
            ENGLISH,
        ),
        ("Name,Class\nAnn Lee,5A\nTom Ray,5A\nEve Hall,5A\n\nStaff\nName,Phone\nJohn Ward,123", ENGLISH),
        (
            "№;Ученик;Оценка\n1;Ким Аня;5\n2;Лосев Боря;4\n3;Цой Вера;5\n;Писали работу;3\n;Отличников;2",
            RUSSIAN,
        ),
        (
            "Анна Директор\nKit Notes\nЛев Кубок\nBen Source",
            ["Анна Директор", "Kit Notes", "Лев Кубок", "Ben Source"],
        ),
        (
            (
                "Id,Full name,Email,Student\n1,,a@example.org,Ann Lee\n2,,b@example.org,Tom Ray\n"
                "3,,c@example.org,Eve Hall"
            ),
            ENGLISH,
        ),
        ("Last name,First name\nLee,Ann\nFox (left),Sam\nRay,Tom\nHall,Eve", ENGLISH),
        (
            (
                "ФИО;Класс\nКим Аня;5А\nВЫБЫЛА Пак Галя;5А\nЛосев Боря;5А\nЮн Ира, переведена в 5Б;5А\n"
                "Цой Вера;5А"
            ),
            RUSSIAN,
        ),
        ("ФИО;Класс\nКим Аня;5А\nРезультаты\nФИО;Оценка\nКим Аня;5", ["Ким Аня"]),
        ("ФИО;Класс\nКим Аня;5А\nФамилия;Имя;Школа\nКим;Ольга;57", ["Ким Аня"]),
        ("5А\n№;ФИО\n1;Ким Аня\nРодители\n1;Ким Ольга\n5Б\n№;ФИО\n1;Ли Ия", ["Ким Аня", "Ли Ия"]),
        ("Участник;ФИО\nда;Ким Аня\nда;Ли Ия", ["Ким Аня", "Ли Ия"]),
        ("ФИО;Класс\nКим Аня;5А\nИтого по 5А;5А\nТренер: Орлов Пётр", ["Ким Аня"]),
        ("ФИО;Примечание\nКим Аня;переведена из 5Б\nЦой Ян;выбыл из 5А", ["Ким Аня"]),
        ("Name,Role\nJo Ward,Teacher\nAnn Lee,Student", ["Ann Lee"]),
        ("Last name,First name\nChild,Lee\nList,Emma", ["Lee Child", "Emma List"]),
        ("Last,First,Score\nLee,Ann,3\nRay,Tom,4\nSingh,,4\nMax,,9", ["Ann Lee", "Tom Ray", "Singh"]),
    ],
)
def test_the_pupils_are_entered_and_nobody_else(text, names):
    assert [each.name for each in staying(read(text))] == names


def test_a_column_that_is_not_plainly_a_class_is_asked_about_and_can_be_chosen():
    text = "Name,Grade\nAnn Lee,5\nTom Ray,6"
    assert codes(read(text)) == ["not_public"]
    assert [each.group for each in read(text, roles=["name", "group"]).players] == ["5", "6"]


@pytest.mark.parametrize("roles", [(), ("name", "group")])
def test_a_note_on_one_child_is_not_published_with_the_classes(roles):
    roster = read("ФИО;Класс\nКим Аня;5А (на дому)\nЛосев Боря;5А\nЦой Вера;ОВЗ", roles=roles)
    assert [each.group for each in roster.players] == ["5А", "5А", ""]
    assert codes(roster) == ["value_withheld"] * 2


@pytest.mark.parametrize("roles", [(), ("name", "group")])
def test_a_note_that_is_joined_to_the_year_is_not_published(roles):
    roster = read("ФИО;Класс\nКим Аня;5А\nЛосев Боря;5Б\nЦой Вера;5ОВЗ", roles=roles)
    assert [each.group for each in roster.players] == ["5А", "5Б", ""]


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("ФИО;Телефон;Full name\nКим Ольга;1;Ким Аня", True),
        ("ФИО родителя;Класс\nКим Ольга;5А", True),
        ("Mary Lee;Ann Lee\nJohn Ray;Tom Ray", True),
        ("ФИО;ФИО родителя\nКим Аня;Ким Ольга", False),
        ("Ваше ФИО;ФИО ребёнка\nКим Ольга;Ким Аня", False),
        ("Name;First name;Last name\nAnn Lee;Ann;Lee", False),
    ],
)
def test_it_asks_when_the_names_may_be_adults(text, asks):
    assert ("whose_names" in codes(read(text))) == asks


def test_an_encoding_is_named_as_in_the_chooser():
    [note] = read("Ян".encode("cp1251"), language="ru").notes
    assert "«Кириллица (Windows-1251)»" in note.message
