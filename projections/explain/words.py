"""Players, cards and commands in words."""

from collections.abc import Iterable, Sequence

from domain import commands as c
from domain.annotations import Official
from domain.geometry import Place, written
from projections.language import N_, Language, translator
from projections.rulebook import name_of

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

    def player(self, seat: int) -> str:
        name = self._names[seat - 1]
        return f"{name} ({seat})" if self._names.count(name) > 1 else name

    def players(self, seats: Iterable[int]) -> str:
        return ", ".join(map(self.player, seats))

    def official(self, official: Official) -> str:
        _ = self._translate
        return _("“Organiser”") if official.id == "organiser" else official.nickname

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
                kind = "terrain" if command.deck == "terrain" else "card"
                return f"{self.name('deck', command.deck)}: {self.name(kind, command.card)}"
