"""How each event changes the state. There is no rule here, so any log can be drawn without the rules."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from domain import events as e
from domain.annotations import Annotation, Paused, RematchOffered, ResultEntered, Resumed, Ruled, sets_result
from domain.cards import Deck, Line, Program, kind_of
from domain.dungeon import Tile
from domain.geometry import Place
from domain.limits import MAX_OVERRIDES_TOLD
from domain.state import Player, State, Token, Unsettled

Event = e.GameCreated | e.CommandAccepted | e.Consequence | Annotation


def evolve(state: State, event: Event) -> State:
    changes = CHANGES.get(type(event))
    if changes is None:
        return replace(state, seq=state.seq + 1)
    return replace(state, seq=state.seq + 1, **changes(state, event))


Changes = dict[str, Any]


def _player(state: State, seat: int, **fields: Any) -> tuple[Player, ...]:
    players = list(state.players)
    players[seat - 1] = replace(players[seat - 1], **fields)
    return tuple(players)


def _answered(state: State, seat: int | None) -> tuple[int, ...]:
    return tuple([other for other in state.waiting if other != seat])


def _take(state: State, deck: Deck, kind: str) -> tuple[str, dict[Deck, tuple[str, ...]]]:
    """The topmost card of a kind, and the decks without it."""
    cards = state.decks[deck]
    index = 0
    while kind_of(cards[index]) != kind:
        index += 1
    return cards[index], {**state.decks, deck: cards[:index] + cards[index + 1 :]}


def _without_token(state: State, at: Place) -> dict[Place, Token]:
    return {place: token for place, token in state.tokens.items() if place != at}


def _knights_leave(state: State, places: tuple[Place, ...], by: tuple[int, ...], to_supply: bool) -> Changes:
    return {
        "knights": tuple(place for place in state.knights if place not in places),
        "supply": state.supply + len(places) * to_supply,
        "unsettled": tuple(replace(u, knight_gone=True) if u.at in places else u for u in state.unsettled),
        "players": tuple(
            replace(p, knights_beaten=p.knights_beaten + 1) if p.seat in by else p for p in state.players
        ),
    }


def _rewritten(player: Player, line: int, card: int, cards: Line) -> Program:
    program = list(player.program or ())
    old = program[line - 1]
    program[line - 1] = old[: card - 1] + cards + old[card - 1 + len(cards) :]
    return tuple(program)


def _deck_shuffled(state: State, event: e.DeckShuffled) -> Changes:
    decks = {**state.decks, event.deck: event.cards}
    if event.deck == "event":
        return {"decks": decks, "discards": (), "event_shuffles": event.number}
    return {"decks": decks}


def _question_asked(state: State, event: e.QuestionAsked) -> Changes:
    changes: Changes = {"turn": event.turn, "ask": event.ask, "waiting": event.seats}
    if state.round == 0:
        changes["setup_turns"] = (*state.setup_turns, (event.ask, event.seats[0]))
    return changes


def _question_closed(state: State, event: e.Passed | e.QuestionLapsed) -> Changes:
    return {"waiting": _answered(state, event.seat)}


def _tile_drawn(state: State, event: e.TileDrawn) -> Changes:
    card, decks = _take(state, "terrain", event.card)
    return {"drawn_tile": card, "decks": decks}


def _tile_put_under(state: State, event: e.TilePutUnder) -> Changes:
    return {
        "drawn_tile": None,
        "decks": {**state.decks, "terrain": (*state.decks["terrain"], state.drawn_tile)},
    }


def _tile_laid(state: State, event: e.TileLaid) -> Changes:
    tiles = {**state.tiles, event.at: Tile(event.exits, event.chest)}
    return {"tiles": tiles, "drawn_tile": None, "waiting": ()}


def _golem_placed(state: State, event: e.GolemPlaced) -> Changes:
    players = _player(state, event.seat, at=event.at, facing=event.facing, golem=event.golem)
    return {"players": players, "waiting": ()}


def _knight_placed(state: State, event: e.KnightPlaced) -> Changes:
    return {"knights": (*state.knights, event.at), "supply": state.supply - 1, "waiting": ()}


def _token_placed(state: State, event: e.TokenPlaced) -> Changes:
    decks = _take(state, "barrel", event.card)[1] if event.card else state.decks
    tokens = {**state.tokens, event.at: Token(event.token, event.card or None)}
    return {"tokens": tokens, "decks": decks, "waiting": ()}


def _round_started(state: State, event: e.RoundStarted) -> Changes:
    return {
        "round": event.round,
        "bonus": event.bonus,
        "decks": _take(state, "luck", event.bonus or "none")[1],
        "players": tuple(
            [replace(p, greed=p.greed_next_round, greed_next_round=False) for p in state.players]
        ),
    }


def _program_handed_in(state: State, event: e.ProgramHandedIn) -> Changes:
    return {
        "players": _player(state, event.seat, program=event.lines),
        "waiting": _answered(state, event.seat),
    }


def _line_started(state: State, event: e.LineStarted) -> Changes:
    players = [p if p.out else replace(p, lines_shown=event.line) for p in state.players]
    return {"line": event.line, "players": tuple(players)}


def _barrel_pushed(state: State, event: e.BarrelPushed) -> Changes:
    return {"tokens": {**_without_token(state, event.origin), event.to: state.tokens[event.origin]}}


def _chest_entered(state: State, event: e.ChestEntered) -> Changes:
    changes: Changes = {"unsettled": (*state.unsettled, Unsettled(event.seat, event.at, None))}
    if event.spent:
        changes["players"] = _player(state, event.seat, chest_spent=True)
    return changes


def _card_drawn(state: State, event: e.CardDrawn) -> Changes:
    card, decks = _take(state, "event", event.card)
    return {"decks": decks, "unsettled": (*state.unsettled, Unsettled(event.seat, event.at, card))}


def _barrel_broken(state: State, event: e.BarrelBroken) -> Changes:
    dealt_already = state.tokens[event.at].card is not None
    decks = state.decks if dealt_already else _take(state, "barrel", event.card)[1]
    return {"tokens": _without_token(state, event.at), "decks": decks}


def _golem_fell(state: State, event: e.GolemFell) -> Changes:
    fell_in = (state.round, state.line)
    return {"players": _player(state, event.seat, out=True, at=None, facing=None, fell_in=fell_in)}


def _card_settled(state: State, event: e.CardSettled) -> Changes:
    return {"unsettled": state.unsettled[1:], "discards": (*state.discards, state.unsettled[0].card)}


def _card_stolen(state: State, event: e.CardStolen) -> Changes:
    program = _rewritten(state.player(event.victim), event.line, event.card, (None,) * len(event.removed))
    return {"players": _player(state, event.victim, program=program), "waiting": ()}


def _card_swapped(state: State, event: e.CardSwapped) -> Changes:
    program = _rewritten(state.player(event.seat), event.line, event.card, (event.new,))
    return {"players": _player(state, event.seat, program=program), "waiting": ()}


def _round_ended(state: State, event: e.RoundEnded) -> Changes:
    players = tuple([replace(player, program=None, lines_shown=0) for player in state.players])
    return {"players": players, "line": 0, "programs_laid": False}


def _player_resigned(state: State, event: e.PlayerResigned) -> Changes:
    return {
        "players": _player(state, event.seat, out=True, at=None, facing=None, program=None),
        "resigned": (*state.resigned, event.seat),
        "waiting": _answered(state, event.seat),
    }


def _game_ended(state: State, event: e.GameEnded) -> Changes:
    return {"places": event.places, "stopped": event.reason == "stopped", "waiting": (), "drawn_tile": None}


def _ruled(state: State, event: Ruled) -> Changes:
    if event.verdict == "dismissed":
        return {"dismissal": event}
    changes = _overridden(state, event, event.verdict == "void") if sets_result(event, state.ruling) else {}
    return {**changes, "ruling": event, "dismissal": None}


def _result_entered(state: State, event: ResultEntered) -> Changes:
    """A game's `status` stays as it was, whatever the regulations make of its result."""
    return _overridden(state, event, state.void if event.standing else not event.places)


def _overridden(state: State, note: Ruled | ResultEntered, void: bool) -> Changes:
    # A running game that was made void has shown its secrets, so no later ruling can restart it.
    void = void or (state.void and state.places is None)
    overrides = (*state.overrides, note)[-MAX_OVERRIDES_TOLD:]
    return {"overrides": overrides, "void": void, "waiting": () if void else state.waiting}


CHANGES: dict[type, Callable[[State, Any], Changes]] = {
    e.DeckShuffled: _deck_shuffled,
    e.QuestionAsked: _question_asked,
    e.QuestionLapsed: _question_closed,
    e.Passed: _question_closed,
    e.TileDrawn: _tile_drawn,
    e.TilePutUnder: _tile_put_under,
    e.TileLaid: _tile_laid,
    e.GolemPlaced: _golem_placed,
    e.KnightPlaced: _knight_placed,
    e.TokenPlaced: _token_placed,
    e.RoundStarted: _round_started,
    e.ProgramHandedIn: _program_handed_in,
    e.ProgramsLaid: lambda state, event: {"programs_laid": True},
    e.LineStarted: _line_started,
    e.GolemTurned: lambda state, event: {"players": _player(state, event.seat, facing=event.facing)},
    e.BarrelPushed: _barrel_pushed,
    e.GolemMoved: lambda state, event: {"players": _player(state, event.seat, at=event.to)},
    e.ChestEntered: _chest_entered,
    e.CardDrawn: _card_drawn,
    e.KnightStunned: lambda state, event: _knights_leave(state, (event.at,), event.by, event.to_supply),
    e.BarrelBroken: _barrel_broken,
    e.LogicRemoved: lambda state, event: {"tokens": _without_token(state, event.at)},
    e.DamageSummed: lambda state, event: {"players": _player(state, event.seat, damage=event.damage)},
    e.GolemFell: _golem_fell,
    e.ChestOpened: lambda state, event: {"unsettled": state.unsettled[1:]},
    e.CardSettled: _card_settled,
    e.KnightAttacked: lambda state, event: {"players": _player(state, event.seat, damage=event.damage)},
    e.KnightRepelled: lambda state, event: _knights_leave(state, (event.at,), (event.seat,), not event.gone),
    e.KnightsScattered: lambda state, event: _knights_leave(state, event.places, (), to_supply=True),
    e.GreedGranted: lambda state, event: {"players": _player(state, event.seat, greed_next_round=True)},
    e.CardStolen: _card_stolen,
    e.CardSwapped: _card_swapped,
    e.RoundEnded: _round_ended,
    e.PlayerResigned: _player_resigned,
    e.GameEnded: _game_ended,
    Paused: lambda state, event: {"paused": True},
    Resumed: lambda state, event: {"paused": False},
    RematchOffered: lambda state, event: {"rematch": event.game},
    Ruled: _ruled,
    ResultEntered: _result_entered,
}
