"""Tells titles, totals and signatures from names. One word is not enough: a child may be called List."""

import re

from server.tournaments.roster import looks

# Words that begin a remark, and no name.
_LEADING = (
    "список|списки|итого|итог|всего|руководитель|учитель|директор|подпись|составила?|утверждаю|примечание"
    "|источник|количество|(?:sub)?totals?|teacher|signature|generated|exported|printed|average"
)
_EVENT = "турнира?|кубок|чемпионат|первенство|олимпиада|заявка|cup|championship|tournament|roster|report"
_TELLING = (
    f"{_LEADING}|{_EVENT}|участники|участников|учебный|дата|страница|мальчик(?:и|ов)|девоч(?:ки|ек)"
    "|средн(?:ий|яя|ее)|балл(?:ы|ов|а)?|(?:макс|мин)им(?:ум|альн\\w+)|сумма|процент|медиана|качество"
    "|успеваемость|обученность|(?:при|от)сутств\\w+|оценк[аи]"
    "|list|participants|date|notes?|source|boys|girls|points|scores?|averages|avg|median|mean|maximum|minimum"
    "|count|percent(?:age)?|summary|overall|deviation|highest|lowest|possible|weight(?:ing)?"
)
# These tell nothing alone: some are names.
_LESSER = (
    "макс|мин|по|за|в|на|класс[ауе]?|групп[аые]|общ(?:ий|ее|ая)|знаний|год|сдачи"
    "|max|min|marks?|page|class|group|grade|grand|due|of|out|the|standard|students?|pupils?|number|top|sum"
)
_TELLING_WORD, _LESSER_WORD = re.compile(_TELLING), re.compile(_LESSER)
_PHRASES = re.compile(
    r"#|.*:$|[\w ]+: |page \d|(?:out of|max\.? marks?|number of .*|кол-во.*)$", re.IGNORECASE
)
_PARTICLES = {"van", "von", "de", "der", "den", "da", "di", "la", "le", "al", "bin", "оглы", "кызы", "фон"}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def is_written_as_name(text: str) -> bool:
    words = [word for word in looks.unnumbered(text).split() if word not in _PARTICLES]
    return looks.is_full_name(text) and not any(map(str.islower, words))


def has_telling_word(text: str) -> bool:
    return any(map(_TELLING_WORD.fullmatch, _words(text)))


def is_only_remark(text: str) -> bool:
    """No word of it is left to be a name: "Points possible"."""
    if re.match(r"(?:итого|всего|(?:sub)?totals?)\b", text, re.IGNORECASE):
        return True
    known = all(_TELLING_WORD.fullmatch(word) or _LESSER_WORD.fullmatch(word) for word in _words(text))
    return known and has_telling_word(text)


def is_remark(text: str, at_top: bool = True) -> bool:
    """`at_top`: no player stands above it, so "Autumn Cup" is the list's title."""
    if _PHRASES.match(text) or is_only_remark(text):
        return True
    if not has_telling_word(text):
        return False
    words = _words(text)
    titles_event = at_top and any(re.fullmatch(_EVENT, word) for word in words)
    return titles_event or bool(re.fullmatch(_LEADING, words[0])) or not is_written_as_name(text)
