from domain.cards import Deck, kind_of
from domain.chance import Chance, Seeded
from domain.changes import Event, evolve
from domain.commands import Ask, Draw
from domain.events import CommandAccepted, DeckShuffled, QuestionAsked
from domain.refusal import illegal
from domain.state import State

_DECK_RULE: dict[Deck, str] = {"terrain": "C2", "event": "C4", "luck": "C7", "barrel": "C8"}


class Table:
    """Where the rules work out one command: each event is noted, and at once shows in `state`."""

    def __init__(self, state: State, chance: Chance) -> None:
        self.state = state
        self.chance = chance
        self.events: list[Event] = []

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.state = evolve(self.state, event)

    def ask(self, rule: str, ask: Ask, *seats: int) -> None:
        self.emit(QuestionAsked(rule, self.state.turn + 1, ask, seats))

    def shuffle(self, rule: str, deck: Deck, number: int, cards: list[str] | tuple[str, ...]) -> None:
        self.emit(DeckShuffled(rule, deck, number, self.chance.shuffle(deck, number, cards)))

    def turn_up(self, deck: Deck) -> str:
        """The kind of a deck's next card. The event that shows it takes it from the deck."""
        cards = self.state.decks[deck]
        if isinstance(self.chance, Seeded):
            return kind_of(cards[0])
        kind = self.chance.next_draw(deck)
        if kind not in map(kind_of, cards):
            raise illegal(_DECK_RULE[deck], f"the {deck} deck has no {kind!r} card left")
        self.emit(CommandAccepted(None, "scoresheet", self.state.turn, None, Draw(deck, kind)))
        return kind

    def face_down(self, deck: Deck) -> str | None:
        """The kind of the next card, unless it is real cardboard that nobody has seen."""
        return self.turn_up(deck) if isinstance(self.chance, Seeded) else None
