"""Which texts count as mentioning a child. The examples are model-labelled."""

import unicodedata

import pytest

from server.erasing.mentions import Mentions
from tests.server.erasing.declined import DECLINED

OTHERS = [("Петрова Аня", "own"), ("Иванов Пётр", "own"), ("Иванова Мария", None), ("Иванова Аня", "hers")]


def found(name, text, event="own", others=()):
    mention = Mentions([name], {"own"}, others).in_text(text, event)
    return mention and " ".join(text[start:end] for start, end in mention.spans)


@pytest.mark.parametrize("cases", DECLINED, ids=range(len(DECLINED)))
def test_each_case_counts_in_either_order_and_however_it_is_typed(cases):
    def without_dots(text):
        return text.replace("ё", "е").replace("Ё", "Е")

    for stored in (cases[0], without_dots(cases[0])):
        for form in cases:
            for spell in (str, str.upper, str.lower, without_dots, lambda t: unicodedata.normalize("NFD", t)):
                for typed in map(spell, (form, " ".join(reversed(form.split())))):
                    assert found(stored, f"Это ({typed}), да.", "another") == typed


@pytest.mark.parametrize(
    ("text", "event", "words"),
    [
        ("Ивановой подойти к столу", "own", "Ивановой"),
        ("меня толкнула аня", "own", "аня"),
        ("А. Иванова и Иванова А.С.", "another", "А Иванова Иванова А"),
        ("Ивaнова\u00a0Aня", "another", "Ивaнова Aня"),
        ("Ива\u00adно\u0301ва, Аня", "another", "Ива\u00adно\u0301ва Аня"),
        ("Аня Петрова обыграла Аню Иванову", "own", "Аню Иванову"),
        ("Опоздали Иванова, Мария и Олег", "own", "Иванова"),
        ("Сёстры Ивановы", "own", "Ивановы"),
        ("Аня Петрова выиграла", "own", None),
        ("Жалоба на Петра Иванова", "own", None),
        ("Судья М. Иванова", "own", None),
        ("Иванов и Иван едут в Ивановку, где баня", "own", None),
        ("Аня, подойди", "another", None),
        ("Иванова Аня опоздала", "hers", None),
    ],
)
def test_others_with_a_like_name_keep_their_texts(text, event, words):
    assert found("Иванова Аня", text, event, OTHERS) == words


@pytest.mark.parametrize(
    ("name", "text", "event", "words"),
    [
        ("Звёздочкина Ася", "звездочкина заболела", "another", "звездочкина"),
        ("Белый Олег", "белый голем", "another", None),
        ("Орлова Поля", "голем ушёл с поля", "own", None),
        ("Ли Ян", "будет ли тур", "own", None),
        ("Иванова Анна Сергеевна", "Ольга Сергеевна ждёт", "own", None),
        ("Will Smith", "It will start soon", "own", None),
        ("Will Smith", "It is Will's turn", "own", "Will"),
        ("José O'Hara", "o’hara, jose", "another", "o hara jose"),
        ("Pupil 7", "Table 7", "own", None),
        ("Zvezdochkina", "Ask Zvezdochkina!", None, "Zvezdochkina"),
        ("王伟", "王伟 is late", "own", "王伟"),
        ("(.*)", "anything", "own", None),
    ],
)
def test_one_word_alone(name, text, event, words):
    assert found(name, text, event) == words


def test_only_two_words_that_fit_nobody_else_are_sure():
    def sure(text, others=()):
        return Mentions(["Иванова Аня"], {"own"}, others).in_text(text, "own").sure

    assert sure("Ане Ивановой") and not sure("Ивановой") and not sure("Ане Ивановой", OTHERS)
