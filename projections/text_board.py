"""A view drawn for a terminal, in plain ASCII so that any console shows it."""

import unicodedata
from collections.abc import Iterable
from itertools import pairwise

from domain.geometry import OPPOSITE, Direction, Place, neighbour, written
from projections.result_text import ResultText
from projections.view import PlayerView, View

LEGEND = "1> Golem and facing   K Knight   B Barrel   L Logic token   $ chest   a gap is a passage"
ARROWS = {"N": "^", "E": ">", "S": "v", "W": "<"}
CELL_WIDTH = 6


def plain(text: str) -> str:
    """Users' text without the characters that would steer a terminal or turn a line round."""
    return "".join("\ufffd" if _steers(char) else char for char in text)


def _steers(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or unicodedata.bidirectional(char) in (
        "LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI",
    )  # fmt: skip


def draw(view: View) -> str:
    parts = [_heading(view), draw_dungeon(view), "\n".join(_player(view, player) for player in view.players)]
    if view.tiles:
        parts.insert(2, LEGEND)
    return "\n\n".join(part for part in [*parts, "\n".join(_footer(view))] if part)


def draw_dungeon(view: View) -> str:
    exits = {tile.at: tile.exits for tile in view.tiles}
    if not exits:
        return ""
    columns, rows = _axis(x for x, _ in exits), _axis(y for _, y in exits)
    margin = max(len(str(y)) for y in rows) + 1
    lines = [" " * (margin + 1) + " ".join(str(x).center(CELL_WIDTH) for x in columns)]
    for y in [*rows, rows[-1] + 1]:
        above, beside = " " * margin, str(y).ljust(margin)
        for x in [*columns, columns[-1] + 1]:
            touches = any((x - dx, y - dy) in exits for dx in (0, 1) for dy in (0, 1))
            above += ("+" if touches else " ") + _side(exits, (x, y), "N", "------", "-    -")
            beside += _side(exits, (x, y), "W", "|", " ") + _contents(view, (x, y)).center(CELL_WIDTH)
        lines += [above, beside]
    return "\n".join(line.rstrip() for line in lines[:-1])


def _axis(coordinates: Iterable[int]) -> list[int]:
    """The coordinates to draw. A position's tiles may lie far apart, so any gap is one empty place."""
    used = sorted(set(coordinates))
    return sorted({*used, *(low + 1 for low, _ in pairwise(used))})


def _side(exits: dict[Place, str], place: Place, side: Direction, wall: str, passage: str) -> str:
    beyond = neighbour(place, side)
    if place not in exits and beyond not in exits:
        return " " * len(wall)
    return passage if side in exits.get(place, "") and OPPOSITE[side] in exits.get(beyond, "") else wall


def _contents(view: View, place: Place) -> str:
    marks = [f"{p.seat}{ARROWS[p.facing]}" for p in view.players if p.at == place and p.facing]
    marks += ["K"] * (place in view.knights)
    marks += [token.token[0].upper() for token in view.tokens if token.at == place]
    marks += ["$" for tile in view.tiles if tile.at == place and tile.chest]
    return " ".join(marks) if len(marks) < 3 else "".join(marks)


def _heading(view: View) -> str:
    moment = f"round {view.round} of {view.options.rounds}" if view.round else "set-up"
    parts = [f"seq {view.seq}", moment]
    if view.line:
        parts.append(f"line {view.line}")
    if view.bonus:
        parts.append(f"Bonus {view.bonus}")
    return ", ".join([*parts, "paused" if view.paused else view.status])


def _player(view: View, player: PlayerView) -> str:
    facts = []
    if player.golem:
        facts += [player.golem, f"damage {player.damage} of {view.golems[player.golem].lives}"]
    facts.append(f"Knights beaten {player.knights_beaten}")
    if player.chest_spent:
        facts.append("chest spent")
    if player.out:
        facts.append("resigned" if player.resigned else "fallen")
    if view.places:
        facts.append(f"place {view.places[player.seat - 1]}")
    text = f"{player.seat}  {plain(player.name)}: {', '.join(facts)}"
    if player.program is not None:
        lines = [" ".join(card or "-" for card in line) for line in player.program]
        text += f"\n   program: {' / '.join(lines) or 'idle'}"
    return text


def _footer(view: View) -> Iterable[str]:
    yield f"Knights in the supply: {view.knights_in_supply}"
    for token in view.tokens:
        if token.card:
            yield f"The Barrel at {written(token.at)} holds: {token.card}"
    if view.drawn_tile:
        yield f"Card to lay: exits {view.drawn_tile.exits}{', with the chest' * view.drawn_tile.chest}"
    if view.waiting:
        yield f"Turn {view.turn} waits for " + ", ".join(f"seat {w.seat} ({w.ask})" for w in view.waiting)
    if view.ruling:
        places = f", places {list(view.ruling.places)}" if view.ruling.places else ""
        yield f"Ruling by {plain(view.ruling.by.nickname)}: {view.ruling.verdict}{places}"
    if view.result:
        yield ResultText([plain(player.name) for player in view.players], "en").whole(view.result)
