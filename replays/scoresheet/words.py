"""The notation's words. Each has its spellings in English and in Russian; the first is the one we write."""

import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any, Generic, TypeVar, get_args

from domain.cards import Action, GolemKind, KnightAttack, Program
from domain.dungeon import Tile
from domain.geometry import Direction, Place
from domain.rules.fight import BARREL_EFFECTS
from domain.rulesets import FIRST_RULESET, Ruleset, ruleset_named
from projections.language import LANGUAGES, Language
from projections.rulebook import name_of
from replays.scoresheet.phrase import Phrase, joined

Key = TypeVar("Key", bound=str)

_LOOK_ALIKES = str.maketrans("авеёëкмнорстух", "abeeekmhopctyx")


def fold(word: str) -> str:
    """The same for words that differ only in case, `ё`, or letters that both alphabets draw alike."""
    return unicodedata.normalize("NFKC", word).casefold().translate(_LOOK_ALIKES)


class Words(Generic[Key]):
    def __init__(self, spellings: Mapping[Key, tuple[str, str]]) -> None:
        self.spellings = dict(spellings)
        self._known: dict[str, tuple[Key, Language]] = {
            fold(spelling): (key, language)
            for key, both in spellings.items()
            for language, words in zip(LANGUAGES, both, strict=True)
            for spelling in words.split()
        }

    def __getitem__(self, key: Key) -> Phrase:
        return lambda language: self.spellings[key][LANGUAGES.index(language)].split()[0]

    def exactly(self, word: str) -> Key | None:
        known = self._known.get(fold(word))
        return known[0] if known else None

    def language_of(self, word: str) -> Language | None:
        known = self._known.get(fold(word))
        return known[1] if known else None

    def meanings(self, word: str) -> list[Key]:
        """A word may be cut short, so it may have several."""
        if key := self.exactly(word):
            return [key]
        start = fold(word)
        return list(dict.fromkeys(key for whole, (key, _) in self._known.items() if whole.startswith(start)))

    def nearest(self, word: str) -> Key | None:
        close = get_close_matches(fold(word), self._known, n=1, cutoff=0.7)
        return self._known[close[0]][0] if close else None

    def choices(self) -> Phrase:
        return joined((self[key] for key in self.spellings), ", ")


def together(*vocabularies: Words[Any]) -> Words[str]:
    return Words({key: both for words in vocabularies for key, both in words.spellings.items()})


def _named(cards: Iterable[Key]) -> Words[Key]:
    """A card that is drawn is written as its name."""
    return Words(
        {card: (name_of("card", card, "en").lower(), name_of("card", card, "ru").lower()) for card in cards}
    )


@cache
def event_words(ruleset: Ruleset) -> Words[str]:
    """Only the ruleset's own cards, so that a later card cannot make a shortened word mean two."""
    return _named(ruleset.effects)


@cache
def drawn_words(ruleset: Ruleset) -> Words[str]:
    return together(event_words(ruleset), BARREL_CARDS)


KEYWORDS: Words[str] = Words(
    {
        "note": ("Note Scoresheet Date Table Tournament", "Заметка Протокол Дата Стол Турнир"),
        "player": ("Player", "Игрок"),
        "players": ("Players", "Игроки"),
        "ruleset": ("Ruleset", "Правила"),
        "rounds": ("Rounds", "Раундов Раунды"),
        "tokens": ("Tokens", "Жетонов Жетоны"),
        "stunned_knights": ("Stunned", "Оглушённые"),
        "tie_break": ("Tiebreak", "Равенство"),
        "knights_at_start": ("Start", "Вначале"),
        "head_on": ("Oncoming", "Встречные"),
        "chest": ("Chest", "Сундук"),
        "stun_reach": ("Stun", "Оглушение"),
        "repelled_knights": ("Repelled", "Прогнанные"),
        "box": ("Box", "Коробка"),
        "position": ("Position", "Позиция"),
        "gone": ("Gone", "Выбыло"),
        "tile": ("Tile Tiles", "Клетка Клетки"),
        "drawn": ("Drawn", "Взята"),
        "golem": ("Golem Parobot", "Голем Паробот"),
        "knight": ("Knight Knights", "Рыцарь Рыцари"),
        "barrel": ("Barrel Barrels", "Бочка Бочки"),
        "logic": ("Logic", "Логика Жетон"),
        "round": ("Round", "Раунд"),
        "card": ("Card Cards Event Events", "Карта Карты Событие События"),
        "swap": ("Swap", "Замена Обмен"),
        "steal": ("Steal", "Кража"),
        "pass": ("Pass", "Пас"),
        "thinking": ("Thinking", "Думает"),
        "resign": ("Resign Resigns Resigned", "Сдаётся Сдался Сдалась"),
        "stop": ("Stop Stopped", "Стоп"),
        "places": ("Places Result", "Места Результат"),
    }
)
ACTIONS: Words[Action] = Words(
    {
        "forward": ("forward fwd", "вперёд"),
        "back": ("back backward", "назад"),
        "left": ("left l", "налево влево"),
        "right": ("right", "направо вправо"),
        "attack": ("attack strike", "удар атака"),
        "defend": ("defend defence defense", "защита"),
        "wait": ("wait", "ждать"),
    }
)
BONUSES: Words[str] = Words(
    {
        "loop": ("loop", "цикл"),
        "condition": ("condition if", "условие если"),
        "subroutine": ("subroutine", "подпрограмма"),
    }
)
NONE: Words[str] = Words({"none": ("none no", "нет без")})
IDLE: Words[str] = Words({"idle": ("idle", "простой")})
ATTACKS: Words[KnightAttack] = _named(get_args(KnightAttack))
BARREL_CARDS: Words[str] = _named(BARREL_EFFECTS)
GOLEMS: Words[GolemKind] = Words(
    {
        "sword": ("sword", "меч мечом"),
        "spear": ("spear", "копьё копьём"),
        "armoured": ("armoured armored", "броня бронированный"),
    }
)
DIRECTIONS: Words[Direction] = Words(
    {
        "N": ("N north", "С север"),
        "E": ("E east", "В восток"),
        "S": ("S south", "Ю юг"),
        "W": ("W west", "З запад"),
    }
)
TILE_MARKS: Words[str] = Words({"chest": ("chest", "сундук"), "closed": ("closed", "глухая")})
GOLEM_MARKS: Words[str] = Words(
    {
        "damage": ("damage", "поломок поломки поломка урон"),
        "knights_beaten": ("beaten", "побед победы"),
        "greed": ("greed", "жадность"),
        "out": ("out", "выбыл"),
    }
)
FIGURES: Words[str] = Words(
    {
        "lives": ("lives", "жизни жизней"),
        "lines": ("lines", "строки"),
        "strike": ("strike", "удар"),
        "reach": ("reach", "дальность"),
        "broken_by": ("fears", "боится"),
    }
)
BOX_DECKS: Words[str] = Words(
    {"terrain": ("tile", "клетка"), "event": ("events", "события"), "luck": ("luck", "удача")}
)
_KNIGHTS_GO: Words[str] = Words({"gone": ("gone", "выбывают"), "supply": ("supply", "запас")})
OPTION_VALUES: dict[str, Words[str]] = {
    "stunned_knights": _KNIGHTS_GO,
    "tie_break": Words({"none": ("none", "нет"), "knights": ("knights", "рыцари")}),
    "knights_at_start": Words({"one_each": ("one", "один"), "all": ("all", "все")}),
    "head_on": Words({"stay": ("stay", "стоят"), "swap": ("swap", "меняются")}),
    "chest": Words({"always": ("always", "всегда"), "once": ("once", "однажды")}),
    "stun_reach": Words({"weapon": ("weapon", "оружие"), "adjacent": ("adjacent", "рядом")}),
    "repelled_knights": _KNIGHTS_GO,
}
# Words that help a person read a line. The reader skips them.
FILLERS: Words[str] = Words(
    {
        "line": ("line", "строка"),
        "card": ("card", "карта"),
        "from": ("from", "у"),
        "to": ("to with", "на"),
        "bonus": ("bonus", "бонус бонуса"),
        "token": ("token", "логики"),
        "and": ("and", "и"),
        "turn": ("turn", "поворот"),
        "times": ("x", "х"),
    }
)

EVENTS = event_words(ruleset_named(FIRST_RULESET))
DRAWN_CARDS = drawn_words(ruleset_named(FIRST_RULESET))
LUCK = together(BONUSES, NONE)
PROGRAM_CARDS = together(ACTIONS, BONUSES)
_ALL_CARDS = together(PROGRAM_CARDS, NONE, DRAWN_CARDS)


def card_word(card: str) -> Phrase:
    if card.startswith("loop"):
        return joined([BONUSES["loop"], card.removeprefix("loop")], "")
    return (_ALL_CARDS if card in _ALL_CARDS.spellings else _named([card]))[card]


def exits_word(exits: str) -> Phrase:
    return joined((DIRECTIONS[side] for side in exits), "") if exits else TILE_MARKS["closed"]  # type: ignore[index]


def place_word(place: Place) -> str:
    return f"{place[0]},{place[1]}"


def face_word(face: Tile) -> Phrase:
    return joined([exits_word(face.exits), *[TILE_MARKS["chest"]] * face.chest])


def program_words(lines: Program) -> Phrase:
    written = [joined(card_word(card) for card in line if card) for line in lines]
    return joined(written, " / ") if lines else IDLE["idle"]
