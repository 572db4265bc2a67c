"""Bytes into text, for every file that a person may have saved."""

import codecs
from typing import Literal, NamedTuple, get_args

from domain.messages import Phrase
from projections.phrases import Phrases

_ = Phrases(__name__)

Unicode = Literal["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
Encoding = Literal[Unicode, "cp1251", "cp1252", "cp866", "koi8-r", "mac-cyrillic", "mac-roman"]
UNICODE: tuple[Encoding, ...] = get_args(Unicode)
ENCODINGS: tuple[Encoding, ...] = get_args(Encoding)
# As the page's chooser calls them.
_CODE_PAGES = {
    "cp1251": _("Cyrillic ({name})", name="Windows-1251"),
    "cp866": _("Cyrillic ({name})", name="DOS 866"),
    "koi8-r": _("Cyrillic ({name})", name="KOI8-R"),
    "mac-cyrillic": _("Cyrillic ({name})", name="Mac"),
    "cp1252": _("Western ({name})", name="Windows-1252"),
    "mac-roman": _("Western ({name})", name="Mac"),
}

# The library's own 0.2 refuses lists in which every line ends in a class such as "5А".
MAX_CHAOS = 1.0


class TextFormat(NamedTuple):
    """The encodings that a kind of file may have, and how much of it tells them apart."""

    encodings: tuple[Encoding, ...]
    samples: int = 5
    sample_bytes: int = 512


class Decoded(NamedTuple):
    text: str
    encoding: str
    # Neither named, nor marked, nor UTF-8.
    guessed: bool


def encoding_label(encoding: str) -> Phrase | str:
    return _CODE_PAGES.get(encoding) or encoding.upper().replace("-LE", " LE").replace("-BE", " BE")


def decode(content: bytes, kind: TextFormat, named: Encoding | None = None) -> Decoded | None:
    """None if the content is not in the `named` encoding, or seems to be in none of its kind's."""
    if named:
        try:
            return Decoded(content.decode(named).lstrip("\ufeff"), named, guessed=False)
        except UnicodeDecodeError:
            return None
    # Imported late, since checking a replay that is as we wrote it does not need it.
    from charset_normalizer import from_bytes

    best = from_bytes(
        content,
        cp_isolation=["ascii", *kind.encodings],
        steps=kind.samples,
        chunk_size=kind.sample_bytes,
        threshold=MAX_CHAOS,
        # A "charset=" inside the text may be someone's name, or left from before the file was saved again.
        preemptive_behaviour=False,
    ).best()
    if best is None:
        return None
    encoding = "utf-8" if best.encoding == "ascii" else codecs.lookup(best.encoding).name
    return Decoded(str(best).lstrip("\ufeff"), encoding, guessed=encoding != "utf-8" and not best.bom)
