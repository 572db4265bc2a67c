"""A sheet's heading as a scenario. The rules judge it; the checks here find the line to blame."""

from collections.abc import Sequence

import msgspec
from msgspec import UNSET, UnsetType

from domain.box import Box
from domain.decide import creation
from domain.events import GameCreated
from domain.evolve import initial_state
from domain.geometry import Place
from domain.limits import MAX_COORDINATE, MAX_DECK_CARDS, MAX_TILES
from domain.refusal import Refusal
from domain.scenario import BoxChanges, Entrant, OptionChanges, Position, Scenario
from domain.scenario_check import TERRAIN_CARDS, check_scenario
from replays.scoresheet.errors import IllegalSheet, Source
from replays.scoresheet.phrase import Phrase, _, joined
from replays.scoresheet.sheet import Noted, PositionNotes, Sheet
from replays.scoresheet.terms import said_twice
from replays.scoresheet.words import place_word


def opening_of(sheet: Sheet) -> tuple[GameCreated, Box]:
    if len(sheet.names) < 2:
        raise IllegalSheet(
            sheet.last_player,
            _("A game needs two to four players."),
            _("Name every player at the top of the sheet, as in “Players: Fox, Otter”."),
            "C1",
        )
    scenario = Scenario(
        players=tuple(map(Entrant, sheet.names)),
        options=OptionChanges(**sheet.options) if sheet.options else UNSET,
        box=_box_changes(sheet),
        position=_position(sheet, sheet.position) if sheet.position else UNSET,
    )
    created = creation(scenario, "cardboard", None, ruleset=sheet.ruleset.name)
    box = initial_state(created).box
    try:
        check_scenario(scenario, box, created.ruleset)
    except Refusal as refusal:
        raise _blame(sheet, box, scenario.full_options().rounds, refusal) from None
    return created, box


def _box_changes(sheet: Sheet) -> BoxChanges | UnsetType:
    terrain: dict[str, object] = {}
    for number, card in enumerate(sheet.box.terrain, start=1):
        name = card.name or str(number)
        if name in terrain:
            raise said_twice(card.source)
        terrain[name] = {"exits": card.face.exits} | ({"chest": True} if card.face.chest else {})
    parts = {name: part for name, part in (("golems", sheet.box.golems), ("terrain", terrain)) if part}
    decks = {deck: counts.value for deck, counts in sheet.box.decks.items()}
    return msgspec.convert({**parts, **decks}, BoxChanges) if parts or decks else UNSET


def _position(sheet: Sheet, notes: PositionNotes) -> Position:
    seats = range(1, len(sheet.names) + 1)
    for seat in seats:
        if seat not in notes.golems:
            raise IllegalSheet(
                notes.source,
                _("The position has no Golem for player {seat}.", seat=seat),
                _("Add a line such as “Golem {seat}: 0,0 E sword”, or “Golem {seat}: out”.", seat=seat),
                "S5",
            )
    first_round = sheet.luck[0].round if sheet.luck else 1
    return Position(
        tiles=tuple(tile.value for tile in notes.tiles),
        golems=tuple(notes.golems[seat].value for seat in seats),
        knights=tuple(knight.value for knight in notes.knights),
        tokens=tuple(token.value for token in notes.tokens),
        round=first_round if first_round > 1 else UNSET,
        knights_gone=notes.knights_gone.value if notes.knights_gone else UNSET,
    )


def _blame(sheet: Sheet, box: Box, rounds: int, refusal: Refusal) -> IllegalSheet:
    try:
        _check_box(sheet, rounds, refusal)
        if sheet.position:
            _check_position(sheet.position, box)
    except IllegalSheet as located:
        return located
    if sheet.position and refusal.rule == "G1":
        return past_the_last_round(sheet.luck[0].source, rounds)
    return IllegalSheet(
        sheet.position.source if sheet.position else sheet.last_player,
        _("No game can start like this."),
        _("Check the lines above the first round against the rule."),
        refusal.rule,
    )


def past_the_last_round(source: Source, rounds: int) -> IllegalSheet:
    return IllegalSheet(
        source,
        _("The game ends with round {rounds}.", rounds=rounds),
        _("If more were agreed, say so at the top, as in “Rounds: {more}”.", more=rounds + 1),
        "G1",
    )


def _check_box(sheet: Sheet, rounds: int, refusal: Refusal) -> None:
    for deck, (source, counts) in sheet.box.decks.items():
        least, cards = rounds if deck == "luck" else 0, sum(counts.values())
        if not least <= cards <= MAX_DECK_CARDS:
            raise IllegalSheet(
                source,
                _("The number of cards in this deck is {cards}.", cards=cards),
                _("List the whole deck: {least} to {most} cards.", least=least, most=MAX_DECK_CARDS),
                refusal.rule,
            )
    terrain = sheet.box.terrain
    if terrain and len(terrain) != TERRAIN_CARDS:
        cause = _("The number of cards in this deck is {cards}.", cards=len(terrain))
        raise IllegalSheet(terrain[-1].source, cause, _("List all nine terrain cards, one to a line."), "C2")
    if refusal.rule == "S4":
        cause = _("No way was found to lay all nine of these cards.")
        raise IllegalSheet(terrain[-1].source, cause, _("Check the open sides of each."), "S4")


def _check_position(notes: PositionNotes, box: Box) -> None:
    tiles = [Noted(source, tile.at) for source, tile in notes.tiles]
    golems = [Noted(source, golem.at) for source, golem in notes.golems.values() if golem]
    barrels = [Noted(source, token.at) for source, token in notes.tokens if token.token == "barrel"]
    logic = [Noted(source, token.at) for source, token in notes.tokens if token.token == "logic"]
    gone = notes.knights_gone.value if notes.knights_gone else 0

    _check_count(tiles, MAX_TILES, "S1")
    _check_count(notes.knights, box.knights - gone, "C5")
    _check_count(barrels, sum(box.barrel.values()), "C8")
    _check_count(logic, box.logic_tokens, "C8")
    for source, at in tiles:
        if max(map(abs, at)) > MAX_COORDINATE:
            raise IllegalSheet(source, _("The tile lies too far away."), _("Count from a tile at 0,0."), "S1")
    _check_apart(tiles, "S3")
    for pieces, rule in ((golems, "S5"), (notes.knights, "S6"), (barrels + logic, "S7")):
        _check_on_tiles(pieces, [at for _source, at in tiles], rule)
        _check_apart(pieces, rule)
    _check_apart(golems + barrels + logic, "S7")
    _check_apart(notes.knights + barrels, "S7")
    _check_golems(notes, box)


def _check_golems(notes: PositionNotes, box: Box) -> None:
    standing = [Noted(source, golem) for source, golem in notes.golems.values() if golem]
    if len(standing) < 2:
        raise IllegalSheet(
            notes.source,
            _("With fewer than two Golems, the game is over."),
            _("Start from an earlier round."),
            "G1",
        )
    for source, golem in standing:
        if golem.golem and (golem.damage or 0) >= box.golems[golem.golem].lives:
            cause = _("With that much damage the Golem is out.")
            raise IllegalSheet(
                source, cause, _("Write less damage, or “out” in place of all the rest."), "F7"
            )


def _check_count(things: Sequence[Noted[Place]], most: int, rule: str) -> None:
    if len(things) > most:
        cause = _("There can be no more than {most} of these on the table.", most=most)
        raise IllegalSheet(things[most].source, cause, _("Delete the ones that are not there."), rule)


def _check_on_tiles(pieces: Sequence[Noted[Place]], tiles: list[Place], rule: str) -> None:
    for source, at in pieces:
        if at not in tiles:
            fix = _("Add that tile, or use one of: {places}.", places=places_list(tiles))
            raise IllegalSheet(source, no_tile_at(at), fix, rule)


def _check_apart(things: Sequence[Noted[Place]], rule: str) -> None:
    taken: dict[Place, Source] = {}
    for source, at in sorted(things):
        if at in taken:
            cause = _("The place {at} is taken by line {number}.", at=place_word(at), number=taken[at].number)
            raise IllegalSheet(source, cause, _("Correct one of the two places."), rule)
        taken[at] = source


def no_tile_at(at: Place) -> Phrase:
    return _("There is no tile at {at}.", at=place_word(at))


def places_list(places: Sequence[Place]) -> Phrase:
    return joined(map(place_word, dict.fromkeys(places)), "; ")
