"""Programs written without looking ahead: walk up to a tile, and strike it."""

from collections.abc import Sequence
from random import Random

from domain.cards import ACTION_CARDS, Action
from domain.geometry import Place
from server.bots.routes import Routes, Stance


def shuffled_hand(random: Random) -> list[Action]:
    hand = [card for card, count in ACTION_CARDS.items() for _ in range(count)]
    random.shuffle(hand)
    return hand


def charge(
    routes: Routes, stance: Stance, targets: Sequence[Place], reach: int, hand: list[Action]
) -> list[Action]:
    """The hand, in the order in which to play it. The first target is struck once, then comes the last."""
    hand, target = hand.copy(), targets[0]
    played: list[Action] = []
    while hand:
        steps = routes.steps[stance]
        if "attack" in hand and routes.distance(stance, target, reach) == 0:
            card: Action = "attack"
            target = targets[-1]
        elif useful := [card for card in hand if card in steps]:
            card = min(useful, key=lambda card: routes.distance(steps[card], target, reach))
        else:
            card = hand[0]
        hand.remove(card)
        played.append(card)
        stance = steps.get(card, stance)
    return played
