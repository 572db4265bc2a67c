"""How good a moment of a game looks to the hunter. Whole numbers only, so that every Python agrees."""

from domain.state import Player, State
from server.bots.routes import FAR, Routes

DAMAGE = 100
FALL = 300
KNIGHT_BEATEN = 70
TOKEN_IN_THE_WAY = 12
CARD_FROM_A_RIVAL = 6
CARD_FROM_A_KNIGHT = 5


def worth(world: State, seat: int, routes: Routes) -> int:
    me = world.player(seat)
    rivals = [player for player in world.players if player is not me]
    score = sum(map(_harm, rivals)) - _harm(me) * len(rivals) + KNIGHT_BEATEN * me.knights_beaten
    score -= TOKEN_IN_THE_WAY * len(world.tokens)
    if me.out:
        return score - FAR * CARD_FROM_A_RIVAL
    stance, reach = me.stance, world.golem_type(me).reach
    to_rival = min([routes.distance(stance, rival.at, reach) for rival in rivals if rival.at], default=0)
    to_knight = min([routes.distance(stance, knight, reach) for knight in world.knights], default=0)
    # Capped, so that the way to the next Knight never costs more than this one is worth.
    return score - CARD_FROM_A_RIVAL * to_rival - CARD_FROM_A_KNIGHT * min(to_knight, 6)


def _harm(player: Player) -> int:
    return DAMAGE * player.damage + FALL * player.out
