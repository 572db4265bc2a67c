"""Hands the rules a sheet's cards, each round's in that round alone."""

from collections import deque
from collections.abc import Iterable

from domain.box import Box
from domain.cards import Deck
from domain.chance import OutOfDraws, Written
from domain.dungeon import Tile
from domain.events import BarrelBroken, CardDrawn
from domain.evolve import Event
from domain.geometry import half_turned
from replays.scoresheet.errors import IllegalSheet
from replays.scoresheet.phrase import Phrase, _, joined
from replays.scoresheet.sheet import DrawnCard, Sheet, TerrainCard
from replays.scoresheet.words import card_word, face_word, place_word

DECK_RULES: dict[Deck, str] = {"event": "C4", "luck": "C7", "barrel": "C8"}


class SheetDraws(Written):
    def __init__(self, sheet: Sheet, box: Box) -> None:
        super().__init__()
        self.luck = deque(sheet.luck)
        self.cards = list(sheet.cards)
        self.terrain = deque(sheet.terrain)
        self.heading: DrawnCard | None = None
        self.latest: DrawnCard | None = None
        self._unlaid = dict(box.terrain)
        self._held: TerrainCard | None = None
        self._unchecked: deque[DrawnCard] = deque()

    def next_draw(self, deck: Deck) -> str:
        if deck == "terrain":
            return self._next_terrain_card()
        self.latest = self._next_luck_card() if deck == "luck" else self._next_card(deck)
        return self.latest.card

    def lay(self, card: TerrainCard, held: str) -> None:
        """The card in hand leaves the deck for good."""
        if self.terrain and self.terrain[0] is card:
            self.terrain.popleft()
        del self._unlaid[held]
        self._held = None

    def check_who_drew(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, CardDrawn | BarrelBroken):
                _check_drawer(self._unchecked.popleft(), event)

    def exhausted(self) -> IllegalSheet:
        """For when the rules found that the deck cannot hold the latest card."""
        assert self.latest is not None
        return IllegalSheet(
            self.latest.source,
            _("The deck has no “{card}” card left.", card=card_word(self.latest.card)),
            _("Check the cards written before it. If the club's deck differs, describe it in a “Box” line."),
            DECK_RULES[self.latest.deck],
        )

    def _next_luck_card(self) -> DrawnCard:
        if self.cards and self.cards[0].round <= self._round():
            raise never_drawn(self.cards[0])
        if not self.luck:
            raise OutOfDraws("luck")
        self.heading = self.luck.popleft()
        return self.heading

    def _next_card(self, deck: Deck) -> DrawnCard:
        card = next((card for card in self.cards if card.deck == deck and card.round == self._round()), None)
        if card is None:
            raise OutOfDraws(deck)
        self.cards.remove(card)
        self._unchecked.append(card)
        return card

    def _round(self) -> int:
        return self.heading.round if self.heading else 0

    def _next_terrain_card(self) -> str:
        if self._held and self._held.at is not None:
            raise IllegalSheet(
                self._held.source,
                _("This card cannot be laid anywhere yet, so it goes under the deck."),
                _("Check the order of the tiles and their open sides."),
                "S4",
            )
        if not self.terrain:
            raise OutOfDraws("terrain")
        self._held = self.terrain.popleft()
        return self._name_of(self._held)

    def _name_of(self, card: TerrainCard) -> str:
        fitting = [
            name
            for name, face in self._unlaid.items()
            if card.name in (None, name) and shows(face, card.face)
        ]
        if not fitting:
            faces = joined(map(face_word, dict.fromkeys(self._unlaid.values())), "; ")
            raise IllegalSheet(
                card.source,
                _("No card left in the terrain deck looks like this."),
                _("These are left, and each may be turned half round: {faces}.", faces=faces),
                "C2",
            )
        return min(fitting, key=lambda name: self._unlaid[name] != card.face)


def shows(card: Tile, face: Tile) -> bool:
    """S2: whether the card can lie so as to look like `face`."""
    return card.chest == face.chest and face.exits in (card.exits, half_turned(card.exits))


def never_drawn(card: DrawnCard) -> IllegalSheet:
    cause: Phrase
    if card.deck == "event":
        cause, rule = _("By the rules nobody draws this card: no more Knights are met in this round."), "M8"
    else:
        cause, rule = _("By the rules nobody sees this card: no more Barrels break in this round."), "F4"
    return IllegalSheet(card.source, cause, _("Check the round's programs, or delete the card."), rule)


def _check_drawer(card: DrawnCard, event: CardDrawn | BarrelBroken) -> None:
    fix = _("Write the cards in the order in which they were drawn, and check the round's programs.")
    at = place_word(event.at)
    if isinstance(event, CardDrawn):
        if card.seat not in (None, event.seat) or card.at not in (None, event.at):
            cause = _("By the rules it is player {seat} who draws next, at {at}.", seat=event.seat, at=at)
            raise IllegalSheet(card.source, cause, fix, "M8")
    elif card.at not in (None, event.at):
        raise IllegalSheet(card.source, _("By the rules the Barrel at {at} breaks next.", at=at), fix, "F4")
