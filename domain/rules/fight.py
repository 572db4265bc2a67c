"""F1–F7: one fight, with all of a line's attacks and defences at once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from domain import events as e
from domain.cards import Action
from domain.dungeon import walk
from domain.geometry import Place, neighbour, within_one
from domain.state import Player, State
from domain.table import Table

# The seats whose strikes reach each place, in round order.
Hits = Mapping[Place, list[int]]


class BarrelEffect(NamedTuple):
    explodes: bool = False  # F5
    repairs: bool = False  # F6


BARREL_EFFECTS = {
    "splinters": BarrelEffect(),
    "bomb": BarrelEffect(explodes=True),
    "tools": BarrelEffect(repairs=True),
}


def fight(table: Table, actions: Mapping[int, Sequence[Action]]) -> None:
    """`actions` are by seat, in round order."""
    hits: defaultdict[Place, list[int]] = defaultdict(list)
    for seat, cards in actions.items():
        if "defend" in cards:
            table.emit(e.GolemDefended("F2", seat, cards.count("defend")))
        if "attack" in cards:
            strike = aim_strike(table.state, table.state.player(seat), cards.count("attack"))
            table.emit(strike)
            for place in strike.path:
                hits[place].append(seat)
    if not hits:
        return

    _stun_knights(table, hits)
    barrels = _break_tokens(table, hits)
    for player in table.state.in_round_order():
        _sum_damage(table, player, hits, actions, barrels)
    for player in table.state.in_round_order():
        fall_if_broken(table, player.seat)


def aim_strike(state: State, player: Player, times: int) -> e.GolemStruck:
    """F1: through passages only, as far as the first Golem."""
    at, facing = player.stance
    reach, golems = state.golem_type(player).reach, state.golem_seats()
    path: list[Place] = []
    for place in islice(walk(state.tiles, at, facing), reach):
        path.append(place)
        if place in golems:
            return e.GolemStruck("F1", player.seat, at, facing, times, tuple(path), "golem")
    return e.GolemStruck(
        "F1", player.seat, at, facing, times, tuple(path), "wall" if len(path) < reach else "reach"
    )


def fall_if_broken(table: Table, seat: int) -> None:
    """F7."""
    player = table.state.player(seat)
    if player.damage >= table.state.golem_type(player).lives:
        table.emit(e.GolemFell("F7", seat, player.stance[0]))


def _stun_knights(table: Table, hits: Hits) -> None:
    to_supply = table.state.options.stunned_knights == "supply"
    for place, seats in hits.items():
        if place not in table.state.knights:
            continue
        stunners = tuple([seat for seat in seats if _can_stun(table.state, seat, place)])
        if stunners:
            table.emit(e.KnightStunned("F3", place, stunners, to_supply))
        else:
            for seat in seats:
                table.emit(e.NothingHappened("F3", seat, "knight_too_far"))


def _can_stun(state: State, seat: int, place: Place) -> bool:
    return state.options.stun_reach != "adjacent" or place == neighbour(*state.player(seat).stance)


def _break_tokens(table: Table, hits: Hits) -> list[e.BarrelBroken]:
    """F4, and the chain of bombs (F5)."""
    barrels = []
    doomed = [place for place in hits if place in table.state.tokens]
    for place in doomed:  # grows as bombs go off
        token, seats = table.state.tokens[place], tuple(hits.get(place, ()))
        rule = "F4" if seats else "F5"
        if token.kind == "logic":
            table.emit(e.LogicRemoved(rule, place, seats))
            continue
        barrel = e.BarrelBroken(rule, place, token.card or table.turn_up("barrel"), seats)
        table.emit(barrel)
        barrels.append(barrel)
        if BARREL_EFFECTS[barrel.card].explodes:
            doomed += [
                near for near in sorted(table.state.tokens) if within_one(near, place) and near not in doomed
            ]
    return barrels


def _sum_damage(
    table: Table,
    player: Player,
    hits: Hits,
    actions: Mapping[int, Sequence[Action]],
    barrels: list[e.BarrelBroken],
) -> None:
    """F2, F5 and F6."""
    state, seat, at = table.state, player.seat, player.stance[0]
    attackers = tuple(hits.get(at, ()))
    bombs = sum(BARREL_EFFECTS[barrel.card].explodes and within_one(barrel.at, at) for barrel in barrels)
    repairs = sum(BARREL_EFFECTS[barrel.card].repairs and seat in barrel.by for barrel in barrels)
    if not (attackers or bombs or repairs):
        return
    struck = sum(
        state.golem_type(state.player(other)).strike * actions[other].count("attack") for other in attackers
    )
    defended = min(struck, actions.get(seat, ()).count("defend"))
    total = player.damage + struck - defended + bombs - repairs
    damage = max(0, min(total, state.golem_type(player).lives))
    rule = "F2" if attackers else "F5" if bombs else "F6"
    table.emit(e.DamageSummed(rule, seat, attackers, struck, defended, bombs, repairs, player.damage, damage))
