"""Refuses a scenario that no box of the game could show."""

from collections import Counter
from collections.abc import Iterable

from msgspec import UNSET

from domain.box import FIRST_RULESET, Box
from domain.cards import ACTION_CARD_COUNT, Deck
from domain.geometry import Place, written
from domain.limits import (
    MAX_COORDINATE,
    MAX_DECK_CARDS,
    MAX_GOLEM_FIGURE,
    MAX_LAYOUTS_TRIED,
    MAX_ROUNDS,
    MAX_TILES,
)
from domain.refusal import illegal
from domain.rules.terrain import SearchTooLong, can_all_be_laid
from domain.rulesets import ruleset_named
from domain.scenario import Entrant, Options, PlacedGolem, Position, Scenario

TERRAIN_CARDS = 9


def check_scenario(scenario: Scenario, box: Box, ruleset: str | None = None) -> None:
    """`box` is the ruleset's, with the scenario's changes made."""
    ruleset = ruleset or scenario.ruleset or FIRST_RULESET
    if scenario.ruleset not in (UNSET, ruleset):
        raise illegal(None, f"the scenario is for the ruleset {scenario.ruleset!r}, not {ruleset!r}")
    _check_range("the number of players", len(scenario.players), 2, 4, "C1")
    options = scenario.full_options()
    _check_range("the option rounds", options.rounds, 1, MAX_ROUNDS, "G1")
    _check_range("the option tokens", options.tokens, 0, 2, "S7")
    if scenario.box is not UNSET:
        _check_event_cards(box, ruleset)
        _check_golem_types(box)
        _check_decks(box, options)
        if scenario.box.terrain is not UNSET:
            for card in scenario.box.terrain.values():
                _check_exits(card.exits)
            _check_terrain(box)
    for deck, kinds in (scenario.decks or {}).items():
        _check_stack(box, deck, kinds)
    if scenario.position is not UNSET:
        _check_tiles(scenario.position)
        _check_golems(scenario.position, scenario.players, box)
        _check_knights_and_tokens(scenario.position, box)
        if scenario.position.round is not UNSET:
            _check_range("the position's round", scenario.position.round, 1, options.rounds, "G1")


def _check_range(what: str, value: int, least: int, most: int, rule: str) -> None:
    if not least <= value <= most:
        raise illegal(rule, f"{what} must be {least} to {most}, not {value}")


def _check_exits(exits: str) -> None:
    if len(set(exits)) < len(exits):
        raise illegal("C2", f"the exits {exits} name a side twice")


def _check_event_cards(box: Box, ruleset: str) -> None:
    for card in box.event:
        if card not in ruleset_named(ruleset).effects:
            raise illegal("C4", f"the ruleset {ruleset} has no event card {card[:64]!r}")


def _check_golem_types(box: Box) -> None:
    for kind, golem in box.golems.items():
        _check_range(f"the {kind} Golem's lives", golem.lives, 1, MAX_GOLEM_FIGURE, "C3")
        _check_range(f"the {kind} Golem's lines", golem.lines, 1, ACTION_CARD_COUNT, "C3")
        _check_range(f"the {kind} Golem's strike", golem.strike, 0, MAX_GOLEM_FIGURE, "C3")
        _check_range(f"the {kind} Golem's reach", golem.reach, 1, MAX_GOLEM_FIGURE, "C3")


def _check_decks(box: Box, options: Options) -> None:
    for deck, counts, least, rule in (
        ("event", box.event, 0, "C4"),
        ("luck", box.luck, options.rounds, "C7"),
    ):
        for kind, count in counts.items():
            _check_range(f"the number of {kind} cards", count, 0, MAX_DECK_CARDS, rule)
        _check_range(f"the number of {deck} cards", sum(counts.values()), least, MAX_DECK_CARDS, rule)


def _check_terrain(box: Box) -> None:
    if len(box.terrain) != TERRAIN_CARDS:
        raise illegal("C2", f"the terrain deck has nine cards, not {len(box.terrain)}")
    for name, card in box.terrain.items():
        if not card.exits:
            raise illegal("S4", f"the terrain card {name!r} has no exit, so nothing can join it")
    try:
        fits = can_all_be_laid([card.exits for card in box.terrain.values()])
    except SearchTooLong:
        raise illegal(
            "S4", f"no way to lay the terrain cards was found in {MAX_LAYOUTS_TRIED} tries"
        ) from None
    if not fits:
        raise illegal("S4", "the nine terrain cards cannot all be laid")


def _check_stack(box: Box, deck: Deck, kinds: Iterable[str]) -> None:
    for kind, wanted in Counter(kinds).items():
        held = box.counts(deck).get(kind, 0)
        if wanted > held:
            raise illegal(
                "D1", f"the {deck} deck is stacked with {wanted} of {kind[:64]!r}, but holds {held}"
            )


def _check_tiles(position: Position) -> None:
    _check_range("the number of tiles", len(position.tiles), 1, MAX_TILES, "S1")
    _check_apart("tiles", [tile.at for tile in position.tiles], "S3")
    for tile in position.tiles:
        _check_exits(tile.exits)
        for coordinate in tile.at:
            _check_range("a tile's coordinate", coordinate, -MAX_COORDINATE, MAX_COORDINATE, "S1")


def _check_golems(position: Position, players: tuple[Entrant, ...], box: Box) -> None:
    if len(position.golems) != len(players):
        raise illegal("C1", f"{len(players)} players need as many Golems, not {len(position.golems)}")
    standing = [golem.at for golem in position.golems if golem]
    _check_range("the number of Golems standing", len(standing), 2, len(players), "G1")
    _check_pieces("Golem", standing, position, "S5")
    for seat, (player, golem) in enumerate(zip(players, position.golems, strict=True), start=1):
        if golem is not None:
            _check_golem(seat, player, golem, box)


def _check_golem(seat: int, player: Entrant, golem: PlacedGolem, box: Box) -> None:
    kind = golem.golem or player.golem
    if kind is UNSET:
        raise illegal("S5", f"the position does not say which golem seat {seat} has")
    if player.golem and player.golem != kind:
        raise illegal("S5", f"seat {seat} plays the {player.golem} Golem, but the position has the {kind}")
    _check_range(f"seat {seat}'s damage", golem.damage or 0, 0, box.golems[kind].lives - 1, "F7")
    _check_range(f"seat {seat}'s Knights beaten", golem.knights_beaten or 0, 0, MAX_GOLEM_FIGURE, "G3")


def _check_knights_and_tokens(position: Position, box: Box) -> None:
    knights, tokens = position.knights or (), position.tokens or ()
    barrels = [token.at for token in tokens if token.token == "barrel"]
    _check_range("the number of Knights", len(knights), 0, box.knights, "C5")
    _check_range(
        "the number of Knights gone", position.knights_gone or 0, 0, box.knights - len(knights), "C5"
    )
    _check_range("the number of Barrels", len(barrels), 0, sum(box.barrel.values()), "C8")
    _check_range("the number of Logic tokens", len(tokens) - len(barrels), 0, box.logic_tokens, "C8")
    _check_pieces("Knight", knights, position, "S6")
    _check_pieces("token", [token.at for token in tokens], position, "S7")
    # In play a Knight can come to share its tile with a Golem (M8) or a Logic token (E2), so those pass.
    golems_and_tokens = [golem.at for golem in position.golems if golem] + [token.at for token in tokens]
    _check_apart("pieces, a Golem and a token,", golems_and_tokens, "S7")
    _check_apart("pieces, a Knight and a Barrel,", [*knights, *barrels], "S7")


def _check_pieces(piece: str, places: list[Place] | tuple[Place, ...], position: Position, rule: str) -> None:
    tiles = {tile.at for tile in position.tiles}
    for place in places:
        if place not in tiles:
            raise illegal(rule, f"a {piece} is at {written(place)}, where there is no tile")
    _check_apart(f"{piece}s", places, rule)


def _check_apart(things: str, places: Iterable[Place], rule: str) -> None:
    for place, count in Counter(places).items():
        if count > 1:
            raise illegal(rule, f"two {things} are at {written(place)}")
