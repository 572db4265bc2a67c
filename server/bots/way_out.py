"""The easy bot of a live game: one that finds itself hemmed in breaks out, and does not turn on the spot."""

from collections.abc import Iterable
from random import Random

from domain.cards import Action, Card
from domain.commands import Command, HandIn
from projections.view import View
from server.bots.easy import choose_playfully
from server.bots.routes import Routes, Stance

_TURNS: tuple[tuple[Action, ...], ...] = ((), ("left",), ("right",), ("left", "left"))
_AFTERWARDS: tuple[Action, ...] = ("forward", "defend", "wait", "defend")


def choose_without_spinning(view: View, seat: int, random: Random) -> Command:
    answer, me = choose_playfully(view, seat, random), view.players[seat - 1]
    if not isinstance(answer, HandIn):
        return answer
    assert me.at and me.facing
    rivals = [player.at for player in view.players if player.at and player is not me]
    tokens = [token.at for token in view.tokens]
    stance, routes = (me.at, me.facing), Routes(view)
    cards = [card for line in answer.lines for card in line]
    if _moves(Routes(view, avoid=rivals + tokens), stance, cards):
        return answer
    ways = [
        (ahead[0], turns)
        for turns in _TURNS
        if (ahead := routes.steps[_turned(routes, stance, turns)].get("forward"))
    ]
    if not ways:
        return answer
    # A free tile is best, and a rival is struck only when there is no other way.
    tile, turns = min(ways, key=lambda way: (way[0] in rivals, way[0] in tokens))
    strike: tuple[Action, ...] = ("attack",) if tile in rivals + tokens else ()
    way_out = (*turns, *strike, "forward", *_AFTERWARDS)[: len(answer.lines)]
    return HandIn(tuple((card,) for card in way_out)) if len(way_out) == len(answer.lines) else answer


def _turned(routes: Routes, stance: Stance, turns: Iterable[Action]) -> Stance:
    for turn in turns:
        stance = routes.steps[stance][turn]
    return stance


def _moves(routes: Routes, start: Stance, cards: Iterable[Card]) -> bool:
    stance = start
    for card in cards:
        stance = next((after for step, after in routes.steps[stance].items() if step == card), stance)
        if stance[0] != start[0]:
            return True
    return False
