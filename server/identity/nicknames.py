"""Friendly names for the log, which keeps them for good and so must hold no real ones."""

from collections.abc import Collection
from random import Random

from projections.language import Language

# English, then Russian in the masculine and the feminine.
_ADJECTIVES = (
    ("Brave", "Смелый", "Смелая"),
    ("Swift", "Быстрый", "Быстрая"),
    ("Clever", "Умный", "Умная"),
    ("Merry", "Весёлый", "Весёлая"),
    ("Nimble", "Ловкий", "Ловкая"),
    ("Wise", "Мудрый", "Мудрая"),
    ("Kind", "Добрый", "Добрая"),
    ("Mighty", "Могучий", "Могучая"),
    ("Copper", "Медный", "Медная"),
    ("Silver", "Серебряный", "Серебряная"),
    ("Golden", "Золотой", "Золотая"),
    ("Steam", "Паровой", "Паровая"),
    ("Starry", "Звёздный", "Звёздная"),
    ("Sunny", "Солнечный", "Солнечная"),
    ("Snowy", "Снежный", "Снежная"),
    ("Keen", "Зоркий", "Зоркая"),
)
# English, Russian, and whether the Russian is feminine.
_ANIMALS = (
    ("Fox", "Лиса", True),
    ("Otter", "Выдра", True),
    ("Owl", "Сова", True),
    ("Lynx", "Рысь", True),
    ("Squirrel", "Белка", True),
    ("Panda", "Панда", True),
    ("Bee", "Пчела", True),
    ("Swallow", "Ласточка", True),
    ("Hedgehog", "Ёж", False),
    ("Beaver", "Бобр", False),
    ("Badger", "Барсук", False),
    ("Raccoon", "Енот", False),
    ("Tiger", "Тигр", False),
    ("Falcon", "Сокол", False),
    ("Dolphin", "Дельфин", False),
    ("Penguin", "Пингвин", False),
)
_TRIES_WITHOUT_A_NUMBER = 20


def nickname(language: Language, taken: Collection[str] = (), random: Random | None = None) -> str:
    random = random or Random()
    for _ in range(_TRIES_WITHOUT_A_NUMBER):
        adjective, (english, russian, feminine) = random.choice(_ADJECTIVES), random.choice(_ANIMALS)
        name = f"{adjective[1 + feminine]} {russian}" if language == "ru" else f"{adjective[0]} {english}"
        if name not in taken:
            return name
    return numbered(name, taken)


def numbered(name: str, taken: Collection[str]) -> str:
    number = 2
    while f"{name} {number}" in taken:
        number += 1
    return f"{name} {number}"
