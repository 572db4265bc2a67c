"""Games for the rule tests, set up from a drawing.

    +----+----+----+      1> <2 3^ 4v   a seat's Golem, and the way it faces
    | 1>   K  | $  |      K B L $       Knight, Barrel, Logic token, chest
    +    +----+----+      | and ----    walls; a gap is a passage
    | 2^ |####|####|      ####          no tile
    +----+----+----+

The top left place is [0, 0]. A single row needs no lines above and below it.
"""

import re
from collections import Counter
from textwrap import dedent

import pytest

from domain.commands import Default, HandIn, Stop
from domain.refusal import Refusal
from domain.scenario import Scenario
from projections.view import view_of
from replays import strict_json
from replays.recording import Recording

FACINGS = {"^": "N", ">": "E", "v": "S", "<": "W"}
TOKENS = {"B": "barrel", "L": "logic"}
# What fills the lines that a test leaves unwritten, the most harmless first.
PADDING = ["wait", "defend", "defend", "left", "right", "left", "right"]
CELL = 5


def read_board(drawing):
    """The drawing as a scenario's `position`."""
    rows = dedent(drawing).strip("\n").rstrip().splitlines()
    if len(rows) == 1:
        rows = ["-" * len(rows[0]), rows[0], "-" * len(rows[0])]
    assert all(len(row) == len(rows[0]) and len(row) % CELL == 1 for row in rows), "the drawing is crooked"
    position, golems = {"tiles": [], "knights": [], "tokens": []}, {}
    for at, marks, exits in _cells(rows):
        position["tiles"].append({"at": at, "exits": exits, "chest": "$" in marks})
        position["knights"] += [at] * marks.count("K")
        position["tokens"] += [{"at": at, "token": TOKENS[mark]} for mark in marks if mark in TOKENS]
        if seat := re.search(r"\d", marks):
            golems[seat[0]] = {"at": at, "facing": FACINGS[re.search("[<>^v]", marks)[0]]}
    return {**position, "golems": [golems[seat] for seat in sorted(golems)]}


def _cells(rows):
    for y in range(len(rows) // 2):
        above, row, below = rows[2 * y : 2 * y + 3]
        for x in range(len(row) // CELL):
            left = CELL * x
            sides = {"N": above[left + 2], "E": row[left + CELL], "S": below[left + 2], "W": row[left]}
            marks = row[left + 1 : left + CELL]
            if marks != "####":
                yield (x, y), marks, "".join(side for side, wall in sides.items() if wall == " ")


def program(text):
    """`"forward / loop2 attack"`, as a command."""
    return HandIn(tuple(tuple(line.split()) for line in text.split("/")))


class Game(Recording):
    """`saw` gives the events of one kind since the test last spoke."""

    def __init__(self, created):
        super().__init__(created)
        self._heard = 0

    def when(self, **programs):
        """Hands in `seat1="forward / attack"`, filled up with harmless cards. The other seats idle."""
        self._heard = len(self.events)
        assert self.state.ask == "program"
        for seat in self.state.waiting:
            text = programs.pop(f"seat{seat}", None)
            self.give(seat, Default() if text is None else self._padded(seat, text))
        assert not programs, "that seat was not asked"
        return self

    def say(self, seat, command):
        self._heard = len(self.events)
        self.give(seat, command, "arbiter" if isinstance(command, Stop) else "seat")
        return self

    def refusal(self, seat, command):
        before = self.state, len(self.events)
        with pytest.raises(Refusal) as refused:
            self.say(seat, command)
        assert (self.state, len(self.events)) == before
        return refused.value

    def skip_to(self, ask):
        while self.state.ask != ask:
            self.say(self.state.waiting[0], Default())
        return self

    def saw(self, kind):
        return [event for event in self.events[self._heard :] if isinstance(event, kind)]

    def view(self, viewer="spectator"):
        return view_of(self.state, viewer)

    def legal(self):
        return list(self.view(self.state.waiting[0]).legal)

    def player(self, seat):
        return self.view(seat).players[seat - 1]

    @property
    def asked(self):
        return [(waiting.seat, waiting.ask) for waiting in self.view().waiting]

    @property
    def damage(self):
        return [player.damage for player in self.view().players]

    @property
    def knights_beaten(self):
        return [player.knights_beaten for player in self.view().players]

    def shows(self, drawing):
        __tracebackhide__ = True
        view, drawn = self.view(), read_board(drawing)
        assert [{"at": p.at, "facing": p.facing} for p in view.players if p.at] == drawn["golems"], (
            view.players
        )
        assert view.knights == sorted(drawn["knights"]), view.knights
        assert {t.at: t.token for t in view.tokens} == {t["at"]: t["token"] for t in drawn["tokens"]}, (
            view.tokens
        )

    def _padded(self, seat, text):
        lines = program(text).lines
        spare = Counter(PADDING) - Counter(card for line in lines for card in line)
        missing = max(self.player(seat).lines[0] - len(lines), 0)
        return HandIn(lines + tuple((card,) for card in list(spare.elements())[:missing]))


def scenario(players=2, *, seed="rules", box=None, position=None, decks=None, ruleset=None, **options):
    """`players` is their number, or their Golems."""
    golems = [None] * players if isinstance(players, int) else players
    fields = {
        "players": [{"name": "Otter", **({"golem": golem} if golem else {})} for golem in golems],
        "seed": seed,
        "options": options,
        "box": box,
        "position": position,
        "decks": decks,
        "ruleset": ruleset,
    }
    return strict_json.convert({name: value for name, value in fields.items() if value is not None}, Scenario)


def new_game(players=2, **settings):
    return Game.local(scenario(players, **settings))


def given(drawing, *, golems=(), damage=(), event=(), luck=(), barrel=(), **settings):
    """Golems are swords unless `golems` says otherwise. `event`, `luck` and `barrel` stack those decks."""
    position = read_board(drawing)
    for index, golem in enumerate(position["golems"]):
        golem["golem"] = golems[index] if index < len(golems) else "sword"
        golem["damage"] = damage[index] if index < len(damage) else 0
    decks = {"event": list(event), "luck": list(luck), "barrel": list(barrel)}
    return new_game(len(position["golems"]), position=position, decks=decks, **settings)


def club_game(*exits):
    """A game with these terrain cards, "card 0" on top."""
    terrain = {f"card {number}": {"exits": sides} for number, sides in enumerate(exits)}
    return new_game(box={"terrain": terrain}, decks={"terrain": list(terrain)})
