"""Games that a seat imagines from its view, with guesses for the secrets, and plays on by the real rules."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import cast

from msgspec.structs import replace

from domain.cards import Action, Line, Program, card_id, kind_of
from domain.chance import Seeded
from domain.dungeon import Tile
from domain.rules.effects import KNIGHT_ATTACK
from domain.rules.line import run_line
from domain.rules.settling import settle_next
from domain.rulesets import FIRST_RULESET, Ruleset, all_rulesets, ruleset_named
from domain.state import Player, State, Token
from domain.table import Table
from projections.secrets import HIDDEN, SeenLine
from projections.view import View
from server.bots.instinct import charge, shuffled_hand
from server.bots.routes import Routes

_CHANCE = Seeded("imagined")


def seen_world(view: View) -> State:
    """What lies open, without chests or programs. Each deck holds the cards that the view leaves possible."""
    ruleset = _ruleset_of(view)
    decks = view.decks or {}
    box = replace(
        ruleset.box,
        golems=view.golems,
        event=decks.get("event", ruleset.box.event),
        luck=decks.get("luck", ruleset.box.luck),
    )
    event = Counter({kind: count for kind, count in box.event.items() if kind in ruleset.effects})
    unseen = event - Counter(view.discards or ()) or event
    players = [
        Player(p.seat, p.name, p.golem, p.at, p.facing, p.damage, p.knights_beaten, p.out)
        for p in view.players
    ]
    return State(
        seq=view.seq,
        box=box,
        options=view.options,
        arranged=view.arranged,
        players=tuple(players),
        supply=view.knights_in_supply,
        tiles={tile.at: Tile(tile.exits) for tile in view.tiles},
        tokens={token.at: Token(token.token) for token in view.tokens},
        decks={
            "event": tuple(replace(box, event=unseen).cards("event")),
            "barrel": tuple(box.cards("barrel")),
        },
        knights=tuple(view.knights),
        round=view.round,
        line=view.line,
        ruleset=ruleset.name,
    )


def still_world(view: View, seat: int) -> State:
    """Rivals stand still, Barrels are harmless, and every Knight that can break through does.

    An imagined game has no chest and no cards but the Knights' attacks, so it never asks a question.
    """
    world, ruleset = seen_world(view), _ruleset_of(view)
    attacks = [card for card, effect in ruleset.effects.items() if effect == KNIGHT_ATTACK]
    weaknesses = world.golem_type(world.player(seat)).broken_by
    worst = [card for card in weaknesses if card in attacks][:1] or attacks[-1:]
    return replace(
        world,
        box=replace(ruleset.box, golems=view.golems),
        tokens={at: Token(token.kind, "splinters") for at, token in world.tokens.items()},
        decks={"event": tuple(card_id(card, copy) for card in worst for copy in range(1, 11))},
    )


def possible_worlds(view: View, seat: int, routes: Routes, count: int, random: Random) -> list[State]:
    """In every other one the rivals charge at the seat's Golem. In the rest they play anything."""
    still, worlds = still_world(view, seat), []
    own_place = still.player(seat).stance[0]
    # The hunter never changes, so it guesses from the ruleset's own decks even where a club has others.
    effects = ruleset_named(still.ruleset).effects
    attacks = [card for card in still.box.cards("event") if effects[kind_of(card)] == KNIGHT_ATTACK]
    barrel_cards = [kind_of(card) for card in still.box.cards("barrel")] or ["splinters"]
    for number in range(count):
        cards = attacks.copy()
        random.shuffle(cards)
        tokens = {at: Token(token.kind, random.choice(barrel_cards)) for at, token in still.tokens.items()}
        world = replace(still, tokens=tokens, decks={"event": tuple(cards)})
        for rival in still.standing():
            if rival.seat != seat:
                plan = shuffled_hand(random)
                if number % 2:
                    plan = charge(routes, rival.stance, [own_place], still.golem_type(rival).reach, plan)
                world = with_program(world, rival.seat, _fill_in(view, rival.seat, plan))
        worlds.append(world)
    return worlds


def with_program(world: State, seat: int, program: Program) -> State:
    players = list(world.players)
    players[seat - 1] = replace(players[seat - 1], program=program)
    return replace(world, players=tuple(players))


def after_line(world: State) -> State:
    if len(world.standing()) < 2:
        return world
    table = Table(world, _CHANCE)
    run_line(table)
    while table.state.unsettled:
        settle_next(table)
    return table.state


def _ruleset_of(view: View) -> Ruleset:
    """A bot may play on a newer server, whose ruleset it lacks. Then knights-1 is its best guess."""
    return next((each for each in all_rulesets() if each.name == view.ruleset), ruleset_named(FIRST_RULESET))


def _fill_in(view: View, seat: int, plan: Sequence[Action]) -> Program:
    """The rival's program as far as it shows, with the plan's cards in the face-down places."""
    rival = view.players[seat - 1]
    shown = ((HIDDEN,),) * rival.lines[-1] if rival.program is None else rival.program
    cards = iter(plan)

    def guess(line: SeenLine) -> Line:
        bonus = (view.bonus,) if len(line) > 1 and line[0] == HIDDEN else ()
        rest = [next(cards, "wait") if card == HIDDEN else card for card in line[len(bonus) :]]
        return cast(Line, (*bonus, *rest))

    return tuple(map(guess, shown))
