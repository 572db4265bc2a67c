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


def features(me: Side, rival: Side, rounds_left: int, bonus: Bonus | None) -> dict[str, float]:
    """At the start of a round, which `rounds_left` includes. They are ratios, so as to suit any box."""
    hits, hits_borne = _hits_to_fell(me, rival), _hits_to_fell(rival, me)
    late = 1 / rounds_left
    early = 1 - late
    lines = me.golem.lines + me.greed
    line, rivals_line = _line_of_first_strike(me, bonus), _line_of_first_strike(rival, bonus)
    in_range = line <= lines
    first = in_range and line < rivals_line
    fells_in_a_line = hits <= _STRIKES_IN_A_LINE.get(bonus, 1)
    fells_in_a_round = hits <= _STRIKES_IN_A_ROUND.get(bonus, 2)
    leads = (me.damage, -me.knights_ahead) < (rival.damage, 0)
    hits_ahead = min(max(rival.damage - me.damage, 0) / max(rival.golem.strike, 1), 3)
    safe = rivals_line > rival.golem.lines
    return {
        "outlasts": hits_borne / (hits + hits_borne),
        "outlasts_early": hits_borne / (hits + hits_borne) * early,
        "near_to_felling": 1 / hits,
        "leads": leads,
        "leads_late": leads * late,
        "leads_out_of_range": leads * safe,
        "leads_out_of_range_late": leads * safe * late,
        "leads_in_a_long_fight": leads * (1 - 1 / hits_borne),
        "hits_ahead": hits_ahead,
        "hits_ahead_late": hits_ahead * late,
        "knights_ahead": max(me.knights_ahead, 0),
        "knights_ahead_when_level": (me.knights_ahead > 0) * (me.damage == rival.damage),
        "near_a_knight": (me.knights_ahead <= 0) * (1 - me.way_to_knight / FAR_AWAY),
        "lines": min(me.golem.lines, 6),
        "lines_early": min(me.golem.lines, 6) * early,
        "greed": me.greed,
        "long_reach": me.golem.reach > 1,
        "beats_a_defence": me.golem.strike > 1,
        "weak_to_knights": len(me.golem.broken_by),
        "in_range": in_range,
        "in_range_to_fell": in_range * fells_in_a_round,
        "strikes_first": first,
        "strikes_first_by_hits": first / hits,
        "strikes_first_to_fell": first * fells_in_a_line,
        "aims": me.way_to_rival == 0,
        "aims_to_fell": (me.way_to_rival == 0) * fells_in_a_line,
        "aims_first": (me.way_to_rival == 0) * first,
        "aims_first_to_fell": (me.way_to_rival == 0) * first * fells_in_a_line,
        "one_card_away": me.way_to_rival == 1,
        "one_card_away_to_fell": (me.way_to_rival == 1) * fells_in_a_line,
        "two_cards_away": me.way_to_rival == 2,
        "lines_to_spare": min(max(lines - line, 0), 4) / hits,
    }


def _hits_to_fell(me: Side, rival: Side) -> int:
    return max(1, -((rival.damage - rival.golem.lives) // max(me.golem.strike, 1)))


def _line_of_first_strike(side: Side, bonus: Bonus | None) -> int:
    """Against a rival who stands still. A Subroutine steps and strikes in one line."""
    return max(1, side.way_to_rival + (bonus != "subroutine"))
