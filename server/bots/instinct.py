"""Programs written without looking ahead: walk up to a tile, and strike it."""

from random import Random

from domain.cards import ACTION_CARDS, Action
from domain.geometry import Place
from server.bots.routes import Routes, Stance


def full_hand() -> list[Action]:
    return [card for card, count in ACTION_CARDS.items() for _ in range(count)]


def charge(routes: Routes, stance: Stance, target: Place, reach: int, random: Random) -> list[Action]:
    """The whole hand, in the order in which a Golem bent on the target would play it."""
    hand, played = full_hand(), []
    random.shuffle(hand)
    while hand:
        steps = routes.steps[stance]
        if "attack" in hand and routes.distance(stance, target, reach) == 0:
            card: Action = "attack"
        elif useful := [card for card in hand if card in steps]:
            card = min(useful, key=lambda card: routes.distance(steps[card], target, reach))
        else:
            card = hand[0]
        hand.remove(card)
        played.append(card)
        stance = steps.get(card, stance)
    return played
