"""Players, cards, places, results and commands in words, for narration and explanations alike.

A nickname has no known gender and cannot be declined. So in Russian a name is either the subject or
follows a declined noun: «Голем игрока Лиса».
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from domain import commands as c
from domain.annotations import Official
from domain.geometry import Place, written
from projections.language import N_, Language, fill, translator
from projections.rulebook import Manner, name_of, wording

_LONGEST_NICKNAME = 64
_QUESTIONS: dict[c.Ask, str] = {
    "tile": N_("where to lay the terrain card"),
    "golem": N_("where to put the Golem"),
    "knight": N_("where to put a Knight"),
    "token": N_("whether to lay a Barrel or a Logic token"),
    "program": N_("what the program is"),
    "chest": N_("whether to swap a card at the chest"),
    "market": N_("whether to swap a card at the Market"),
    "thief": N_("which card the Thief takes"),
}


class Words:
    def __init__(self, names: Sequence[str], language: Language) -> None:
        self._names = names
        self._language = language
        self._translate = translator(language, __name__)

    def has_seat(self, seat: object) -> bool:
        return type(seat) is int and 1 <= seat <= len(self._names)

    def player(self, seat: int) -> str:
        """An annotation may name a seat that the game lacks. Namesakes are told apart by their seats."""
        _ = self._translate
        if not self.has_seat(seat):
            return _("Seat {seat}", seat=seat)
        name = self._names[seat - 1]
        return f"{name} ({seat})" if self._names.count(name) > 1 else name

    def players(self, seats: Iterable[int]) -> str:
        return ", ".join(map(self.player, seats))

    def subject(self, seats: Iterable[int]) -> str:
        """Players who do something together: Fox, Otter and Owl."""
        _, names = self._translate, [self.player(seat) for seat in seats]
        if len(names) < 2:
            return "".join(names)
        return _("{first} and {last}", first=", ".join(names[:-1]), last=names[-1])

    def official(self, official: Official) -> str:
        _ = self._translate
        return _("“Organiser”") if official.id == "organiser" else official.nickname[:_LONGEST_NICKNAME]

    def result(self, places: Sequence[int]) -> str:
        """Who won, in one sentence."""
        _ = self._translate
        winners = [seat for seat, place in enumerate(places, start=1) if place == min(places)]
        if len(winners) == 1:
            return _("{name} wins.", name=self.player(winners[0]))
        if len(winners) == len(places):
            return _("It is a draw.")
        return _("{names} share first place.", names=self.subject(winners))

    def ranking(self, places: Iterable[int]) -> str:
        in_order = sorted((place, seat) for seat, place in enumerate(places, start=1))
        return ", ".join(f"{place} — {self.player(seat)}" for place, seat in in_order)

    def name(self, kind: str, key: str) -> str:
        return name_of(kind, key, self._language)

    def side(self, direction: str) -> str:
        return self.name("direction", direction)

    def exits(self, exits: str) -> str:
        return ", ".join(map(self.side, exits)) or "—"

    def places(self, places: Iterable[Place]) -> str:
        return ", ".join(map(written, places))

    def card(self, card: str | None) -> str:
        _ = self._translate
        return _("“{card}”", card=self.name("card", card)) if card else _("an empty place")

    def cards(self, cards: Iterable[str | None]) -> str:
        return ", ".join(map(self.card, cards))

    def drawn(self, deck: str, card: str) -> str:
        return self.name("terrain" if deck == "terrain" else "card", card)

    def line(self, cards: Sequence[str | None]) -> str:
        """One line of a program: Attack, or Condition (Attack / Left)."""
        _ = self._translate
        first, *rest = [self.name("card", card) if card else _("empty") for card in cards]
        if not rest or cards[0] is None:
            return first
        return f"{first} ({(' / ' if cards[0] == 'condition' else ', ').join(rest)})"

    def program(self, lines: Iterable[Iterable[str | None]]) -> str:
        _ = self._translate
        numbered = [f"{number}) {self.cards(line)}" for number, line in enumerate(lines, start=1)]
        return "; ".join(numbered) or _("no lines")

    def question(self, ask: c.Ask) -> str:
        return self._translate(_QUESTIONS[ask])

    def seconds(self, milliseconds: int) -> str:
        _ = self._translate
        whole, tenths = divmod(milliseconds // 100, 10)
        return _("{whole}.{tenths} s", whole=whole, tenths=tenths)

    def by_rulebook(self, manner: Manner, record_type: str, data: Mapping[str, Any]) -> str | None:
        """The sentence for a record, if it cites a variant's rule that has its own."""
        text = wording(data.get("rule"), record_type, manner, self._language)
        if text is None:
            return None
        values = dict(data)
        if data.get("seat"):
            values["name"] = self.player(data["seat"])
        if "at" in data:
            values["at"] = written(data["at"])
        if isinstance(data.get("card"), str):
            values["card"] = self.card(data["card"])
        return fill(text, values)

    def command(self, command: c.Command | c.Draw) -> str:
        _ = self._translate
        match command:
            case c.LayTile(turned=True):
                return _("lay the card at {at}, turned", at=written(command.at))
            case c.LayTile():
                return _("lay the card at {at}", at=written(command.at))
            case c.PlaceGolem():
                return _(
                    "{golem} at {at}, facing {side}",
                    golem=self.name("golem", command.golem) if command.golem else _("Golem"),
                    at=written(command.at),
                    side=self.side(command.facing),
                )
            case c.PlaceKnight():
                return _("{piece} at {at}", piece=self.name("token", "knight"), at=written(command.at))
            case c.PlaceToken():
                return _("{piece} at {at}", piece=self.name("token", command.token), at=written(command.at))
            case c.HandIn():
                return _("the program {lines}", lines=self.program(command.lines))
            case c.Swap():
                return _(
                    "swap card {place} of line {line} for {card}",
                    place=command.card,
                    line=command.line,
                    card=self.card(command.replacement),
                )
            case c.Steal():
                return _(
                    "take card {place} of line {line} from {name}",
                    place=command.card,
                    line=command.line,
                    name=self.player(command.victim),
                )
            case c.Pass():
                return _("pass")
            case c.Default():
                return _("the default answer")
            case c.Resign():
                return _("resign")
            case c.Stop():
                return _("stop the game")
            case c.Draw():
                return f"{self.name('deck', command.deck)}: {self.drawn(command.deck, command.card)}"
