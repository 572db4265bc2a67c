"""What counts towards a Golem's chance against one rival. `weights.json` says how much each thing counts."""

from typing import NamedTuple

from domain.box import GolemType
from domain.cards import Bonus

# Any longer way is as good as this one.
FAR_AWAY = 7

_STRIKES_IN_A_LINE: dict[Bonus | None, int] = {"loop2": 2, "loop3": 3, "subroutine": 2}
_STRIKES_IN_A_ROUND: dict[Bonus | None, int] = {"loop2": 3, "loop3": 4}


class Side(NamedTuple):
    """A way is the number of cards to a strike. Knights count only where they break a tie."""

    golem: GolemType
    damage: int
    greed: bool
    way_to_rival: int
    knights_ahead: int
    way_to_knight: int


class Opening(NamedTuple):
    """All that the race to the first strike depends on, but the Bonus."""

    hits_to_fell: int
    lines: int
    way: int
    rivals_way: int


def features(me: Side, rival: Side, rounds_left: int, bonus: Bonus | None) -> dict[str, float]:
    """At the start of a round, which `rounds_left` includes. Each is an advantage, so no weight is negative.

    They count in hits, not in lives, so as to suit any box.
    """
    return standing_features(me, rival, rounds_left) | opening_features(opening(me, rival), bonus)


def standing_features(me: Side, rival: Side, rounds_left: int) -> dict[str, float]:
    # Lives beyond those that the rounds left could take are no advantage: G2 ranks by damage.
    most = 2 * rounds_left + 2
    hits, hits_borne = min(_hits_to_fell(me, rival), most), min(_hits_to_fell(rival, me), most)
    leads = (me.damage, -me.knights_ahead) < (rival.damage, 0)
    hits_ahead = min(max(rival.damage - me.damage, 0) / max(rival.golem.strike, 1), 4)
    return {
        "hits_to_spare": min(max(hits_borne - hits, 0), 6),
        "leads_in_a_long_fight": leads * (1 - 1 / hits_borne),
        "hits_ahead_late": hits_ahead / rounds_left,
        "knights_ahead": max(me.knights_ahead, 0),
        "knights_ahead_when_level": (me.knights_ahead > 0) * (me.damage == rival.damage),
        "near_a_knight": (me.knights_ahead <= 0) * (1 - me.way_to_knight / FAR_AWAY),
        "long_reach": me.golem.reach > 1,
        "beats_a_defence": me.golem.strike > 1,
    }


def opening(me: Side, rival: Side) -> Opening:
    return Opening(_hits_to_fell(me, rival), me.golem.lines + me.greed, me.way_to_rival, rival.way_to_rival)


def opening_features(race: Opening, bonus: Bonus | None) -> dict[str, float]:
    hits, lines, way, rivals_way = race
    line = _line_of_first_strike(way, bonus)
    first = line <= lines and line < _line_of_first_strike(rivals_way, bonus)
    fells_in_a_line = hits <= _STRIKES_IN_A_LINE.get(bonus, 1)
    # The share of the rival's lives that this round's strikes can take.
    share = min(_STRIKES_IN_A_ROUND.get(bonus, 2) / hits, 1)
    return {
        "in_range_to_fell": (line <= lines) * (share == 1),
        "aims": way == 0,
        "aims_alone": way == 0 < rivals_way,
        "aims_by_share": (way == 0) * share,
        "aims_to_fell": (way == 0) * fells_in_a_line,
        "aims_first_to_fell": (way == 0) * first * fells_in_a_line,
        "within_a_card_by_share": (way <= 1) * share,
        "within_a_card_to_fell": (way <= 1) * fells_in_a_line,
        "within_two_cards_by_share": (way <= 2) * share,
    }


def _hits_to_fell(me: Side, rival: Side) -> int:
    return max(1, -((rival.damage - rival.golem.lives) // max(me.golem.strike, 1)))


def _line_of_first_strike(way: int, bonus: Bonus | None) -> int:
    """Against a rival who stands still. A Subroutine steps and strikes in one line."""
    return max(1, way + (bonus != "subroutine"))
