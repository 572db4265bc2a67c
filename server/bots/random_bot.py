from random import Random

from domain.cards import ACTIONS_AFTER_BONUS, Card
from domain.commands import Command, HandIn
from projections.view import View
from server.bots.instinct import shuffled_hand


def choose_at_random(view: View, seat: int, random: Random) -> Command:
    return random.choice(view.legal) if view.legal else random_program(view, seat, random)


def random_program(view: View, seat: int, random: Random) -> HandIn:
    cards: list[Card] = [*shuffled_hand(random)]
    lines = [[cards.pop()] for _ in range(random.choice(view.players[seat - 1].lines))]
    if view.bonus and cards and random.random() < 0.75:
        line = random.choice(lines)
        line[:0] = [view.bonus, *cards[: ACTIONS_AFTER_BONUS[view.bonus] - 1]]
    return HandIn(tuple(map(tuple, lines)))
