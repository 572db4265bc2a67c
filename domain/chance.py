"""Where luck comes from: a seed (D1, D3), or the draws written on a scoresheet."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import TypeVar

import msgspec

from domain.cards import Deck, kind_of
from domain.commands import Answer, Draw
from domain.refusal import illegal

AnswerT = TypeVar("AnswerT", bound=Answer)

_canonical = msgspec.json.Encoder(order="sorted").encode


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def shuffle_text(seed: str, deck: Deck, number: int, card: str) -> str:
    """D1: the text whose hash gives a card its place in the deck."""
    return f"{seed}/{deck}/{number}/{card}"


def lot_text(seed: str, turn: int, command: Answer) -> str:
    """D3: the text whose hash gives a command its place in the lot."""
    return f"{seed}/lot/{turn}/{_canonical(command).decode()}"


class Seeded:
    def __init__(self, seed: str, stacks: Mapping[Deck, Sequence[str]] | None = None) -> None:
        self.seed = seed
        self.stacks = stacks or {}

    def shuffle(self, deck: Deck, number: int, cards: Iterable[str]) -> tuple[str, ...]:
        prefix = shuffle_text(self.seed, deck, number, "")
        rest = sorted(cards, key=lambda card: sha256((prefix + card).encode()).digest())
        on_top = []
        for kind in self.stacks.get(deck, ()) if number == 1 else ():
            on_top.append(next(card for card in rest if kind_of(card) == kind))
            rest.remove(on_top[-1])
        return (*on_top, *rest)

    def by_lot(self, turn: int, commands: Iterable[AnswerT]) -> list[AnswerT]:
        """D3: the commands, from the one that the lot likes best."""
        prefix = f"{self.seed}/lot/{turn}/".encode()
        return sorted(commands, key=lambda command: sha256(prefix + _canonical(command)).digest())


class OutOfDraws(Exception):
    """The scoresheet does not say which card comes next."""

    def __init__(self, deck: Deck) -> None:
        super().__init__(deck)
        self.deck = deck


class Written:
    """Hands out each deck's written draws in order. Unlike a seed, it is used up as the game goes."""

    def __init__(self, draws: Iterable[Draw] = ()) -> None:
        self.unused: defaultdict[Deck, deque[str]] = defaultdict(deque)
        for draw in draws:
            self.unused[draw.deck].append(draw.card)

    def shuffle(self, deck: Deck, number: int, cards: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(cards))

    def by_lot(self, turn: int, commands: Iterable[AnswerT]) -> list[AnswerT]:
        raise illegal("D3", "a cardboard game has no seed to draw lots from")

    def next_draw(self, deck: Deck) -> str:
        if not self.unused[deck]:
            raise OutOfDraws(deck)
        return self.unused[deck].popleft()


Chance = Seeded | Written
