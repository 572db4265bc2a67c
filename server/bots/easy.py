"""A lively opponent for a first game: it runs after Knights, gets carried away, and hits softly."""

from random import Random

from domain.cards import Action, Card
from domain.commands import Command, HandIn, PlaceGolem
from projections.view import View
from server.bots.instinct import charge
from server.bots.routes import Routes

CHANCE_TO_GO_FOR_A_GOLEM = 0.3
CHANCE_TO_MIX_UP_TWO_LINES = 0.5


def choose_playfully(view: View, seat: int, random: Random) -> Command:
    placements = [answer for answer in view.legal if isinstance(answer, PlaceGolem)]
    if placements:
        random.shuffle(placements)
        return min(placements, key=lambda answer: view.golems[answer.golem or "spear"].strike)
    return random.choice(view.legal) if view.legal else _program(view, seat, random)


def _program(view: View, seat: int, random: Random) -> HandIn:
    cards = _one_strike_at_most(_run_about(view, seat, random))[: view.players[seat - 1].lines[0]]
    if len(cards) > 1 and random.random() < CHANCE_TO_MIX_UP_TWO_LINES:
        first = random.randrange(len(cards) - 1)
        cards[first], cards[first + 1] = cards[first + 1], cards[first]
    lines: list[tuple[Card, ...]] = [(card,) for card in cards]
    if view.bonus in ("loop2", "loop3") and cards[-1] != "attack":
        lines[-1] = (view.bonus, cards[-1])
    return HandIn(tuple(lines))


def _run_about(view: View, seat: int, random: Random) -> list[Action]:
    me = view.players[seat - 1]
    assert me.at and me.facing and me.golem
    if random.random() < CHANCE_TO_GO_FOR_A_GOLEM:
        targets = [player.at for player in view.players if player.at and player is not me]
    else:
        targets = view.knights or [tile.at for tile in view.tiles]
    return charge(
        Routes(view), (me.at, me.facing), random.choice(targets), view.golems[me.golem].reach, random
    )


def _one_strike_at_most(cards: list[Action]) -> list[Action]:
    """The second `attack` goes last, where only a program of thirteen lines reaches it."""
    second = len(cards) - 1 - cards[::-1].index("attack")
    return [*cards[:second], *cards[second + 1 :], "attack"]
