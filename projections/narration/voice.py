"""What every teller is given. The Russian is in the present tense, since a nickname has no known gender."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from projections.language import Language, translator
from projections.vocabulary import Words

Data = Mapping[str, Any]


class Voice:
    def __init__(self, names: Sequence[str], language: Language) -> None:
        self.names = names
        self.language: Language = language
        self.words = Words(names, language)
        self._ = translator(language, __name__)
        self.ngettext = self._.ngettext

    def say(self, message: str, data: Data, /, **values: object) -> str:
        """Translates a marked message, and fills it from the record. `{name}` is the record's seat."""
        name = self.words.player(data["seat"]) if data.get("seat") is not None else ""
        return self._(message, **{**data, "name": name, **values})


Teller = Callable[[Voice, Data], str]


def always(message: str) -> Teller:
    return lambda voice, data: voice.say(message, data)


def by_field(field: str, messages: Mapping[Any, str]) -> Teller:
    return lambda voice, data: voice.say(messages[data[field]], data)
