"""A lively opponent for a first game: it runs after Knights, gets carried away, and hits softly."""

from random import Random

from domain.cards import Action, Card
from domain.commands import Command, HandIn, PlaceGolem
from projections.view import View
from server.bots.instinct import charge, shuffled_hand
from server.bots.routes import FAR, Routes

CHANCE_TO_GO_FOR_A_GOLEM = 0.2
CHANCE_TO_MIX_UP_TWO_LINES = 0.35


def choose_playfully(view: View, seat: int, random: Random) -> Command:
    placements = [answer for answer in view.legal if isinstance(answer, PlaceGolem)]
    if placements:
        random.shuffle(placements)
        return min(placements, key=lambda answer: view.golems[answer.golem or "spear"].strike)
    return random.choice(view.legal) if view.legal else _program(view, seat, random)


def _program(view: View, seat: int, random: Random) -> HandIn:
    cards = _run_about(view, seat, random)[: view.players[seat - 1].lines[0]]
    if len(cards) > 1 and random.random() < CHANCE_TO_MIX_UP_TWO_LINES:
        first = random.randrange(len(cards) - 1)
        cards[first], cards[first + 1] = cards[first + 1], cards[first]
    lines: list[tuple[Card, ...]] = [(card,) for card in cards]
    if view.bonus in ("loop2", "loop3") and cards[-1] != "attack":
        lines[-1] = (view.bonus, cards[-1])
    return HandIn(tuple(lines))


def _run_about(view: View, seat: int, random: Random) -> list[Action]:
    """Right up to something, one strike, and off to the far end of the dungeon."""
    me, tiles = view.players[seat - 1], [tile.at for tile in view.tiles]
    assert me.at and me.facing
    rivals = [player.at for player in view.players if player.at and player is not me]
    tokens = [token.at for token in view.tokens]
    stance, routes = (me.at, me.facing), Routes(view, avoid=rivals + tokens)
    prey = rivals if random.random() < CHANCE_TO_GO_FOR_A_GOLEM else view.knights + tokens or tiles
    distances = {tile: routes.distance(stance, tile, 1) for tile in tiles}
    far_end = max(tiles, key=lambda tile: (distances[tile] < FAR, distances[tile]))
    hand = shuffled_hand(random)
    hand.remove("attack")
    # Only a program of thirteen lines gets as far as the second strike.
    return [*charge(routes, stance, [random.choice(prey), far_end], 1, hand), "attack"]
