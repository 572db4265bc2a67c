"""The forms that a word of a name takes in a sentence."""

import re
import unicodedata

from server.tournaments.roster.looks import is_cyrillic, words_of

# With the accents, soft hyphens and joiners that pasted text has inside a word.
WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f\u00ad\u200b-\u200d\u2060])*")

# The end of a Russian name, and what its cases have there. Every row that fits applies.
_CASES = [
    (re.compile(f"{end}$"), endings.split())
    for end, endings in (
        ("а", "ы и е у ой ою ей ею"),
        ("я", "и е ю ей ею"),
        ("ая", "ой ую ою ей"),
        ("яя", "ей юю"),
        ("[иыо]й", "ого его ому ему ым им ом ем"),
        ("й", "я ю ем е и"),
        ("ь", "я ю ем е и ью"),
        ("(?<=[бвгджзклмнпрстфхцчшщ])", "а у ом ем е ым"),
        # A family: "сёстры Ивановы".
        ("(?<=..(?:ов|ев|ин|ын))а?", "ы ых ыми"),
        # A vowel that drops out: Павел, Лев, Кравец, Заяц, Волчок.
        ("(?<=пав)ел", "ла лу лом ле"),
        ("(?<=^л)ев", "ьва ьву ьвом ьве"),
        ("[ея]ц", "ца цу цом цем це ьца ьцу ьцом ьцем ьце йца йцу йцем йце"),
        ("[ое]к", "ка ку ком ке ька ьку ьком ьке"),
    )
]


def plain(word: str) -> str:
    """Without case, accents, or the difference between ё and е and between letters that look the same."""
    return "".join(words_of("".join(filter(str.isalnum, unicodedata.normalize("NFKD", word)))))


def forms_of(word: str) -> frozenset[str]:
    """Each is `plain`. Some are no words at all, and so match nothing."""
    if not is_cyrillic(word) or len(word) < 2:
        return frozenset([plain(word)])
    # Unlike `plain`, this keeps й.
    spelt = "".join(words_of(unicodedata.normalize("NFC", word)))
    declined = [
        spelt[: found.start()] + ending
        for end, endings in _CASES
        if (found := end.search(spelt))
        for ending in endings
    ]
    return frozenset(map(plain, [word, *declined]))
