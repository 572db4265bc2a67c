"""A game's events as a scoresheet. It writes what happened, so defaults and quick set-ups need no seed."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from msgspec import UNSET
from msgspec.structs import asdict

from domain import events as e
from domain.annotations import Annotation
from domain.box import FIRST_RULESET, Box
from domain.dungeon import Tile
from domain.evolve import Event, evolve, fold, initial_state
from domain.geometry import in_compass_order
from domain.refusal import Refusal
from domain.scenario import BoxChanges, GolemChanges, Options, PlacedGolem, Position, Scenario
from domain.state import State
from projections.language import Language
from projections.official_result import Decided, official_result
from replays.scoresheet import words as w
from replays.scoresheet.draws import shows
from replays.scoresheet.phrase import Phrase, _, joined

_BLANK = joined([])


def write_scoresheet(events: Sequence[Event], language: Language) -> str:
    created = events[0]
    assert isinstance(created, e.GameCreated)
    if created.origin == "whatif":
        raise Refusal("illegal", "a what-if has no scoresheet, which would pass for a game that was played")
    play = [event for event in events[1:] if not isinstance(event, Annotation)]
    lines = [*opening_lines(created.scenario, created.ruleset), *_play_lines(created, play)]
    if remark := _what_counts(fold(events)):
        lines.append(joined(["//", remark]))
    return text_of(lines, language)


def text_of(lines: Iterable[Phrase], language: Language) -> str:
    text = "\n".join(line(language) for line in lines)
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


def entry(keyword: str, who: object | None, *parts: object) -> Phrase:
    head = joined([w.KEYWORDS[keyword], who]) if who else w.KEYWORDS[keyword]
    return joined([head, joined(parts)], ": ") if parts else head


def opening_lines(scenario: Scenario, ruleset: str = FIRST_RULESET) -> Iterator[Phrase]:
    if ruleset != FIRST_RULESET:
        yield entry("ruleset", None, ruleset)
    for seat, player in enumerate(scenario.players, start=1):
        yield entry("player", seat, player.name if _is_plain(player.name) else _quoted(player.name))
    usual = asdict(Options())
    for name, value in asdict(scenario.full_options()).items():
        if name != "setup" and value != usual[name]:
            yield entry(name, None, w.OPTION_VALUES[name][value] if name in w.OPTION_VALUES else value)
    if scenario.box is not UNSET:
        yield from _box_lines(scenario.box)
    yield _BLANK
    if scenario.position is not UNSET:
        yield from _position_lines(scenario, scenario.position)


def _is_plain(name: str) -> bool:
    return _is_safe(name) and name == " ".join(name.split()) and not re.search('["«“#]|//', name)


def _is_safe(name: str) -> bool:
    """Whether an editor, and the reader, will keep each character as it is."""
    return name.isprintable() and unicodedata.is_normalized("NFC", name)


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=not _is_safe(name))


def _box_lines(box: BoxChanges) -> Iterator[Phrase]:
    for kind, changes in (box.golems or {}).items():
        if figures := list(_figures(changes)):
            yield entry("box", w.GOLEMS[kind], *figures)
    for name, card in (box.terrain or {}).items():
        face = Tile(in_compass_order(card.exits), card.chest is True)
        yield entry("box", w.BOX_DECKS["terrain"], w.face_word(face), _quoted(name))
    for deck, counts in (("event", box.event), ("luck", box.luck)):
        if counts is not UNSET:
            cards = [joined([w.card_word(card), count]) for card, count in counts.items()]
            yield entry("box", w.BOX_DECKS[deck], *([joined(cards, ", ")] if cards else []))


def _figures(changes: GolemChanges) -> Iterator[Phrase]:
    for name, value in asdict(changes).items():
        if isinstance(value, tuple):
            yield joined([w.FIGURES[name], *map(w.card_word, dict.fromkeys(value or ["none"]))])
        elif value is not UNSET:
            yield joined([w.FIGURES[name], value])


def _position_lines(scenario: Scenario, position: Position) -> Iterator[Phrase]:
    yield entry("position", None)
    for tile in position.tiles:
        face = Tile(in_compass_order(tile.exits), tile.chest is True)
        yield entry("tile", None, w.place_word(tile.at), w.face_word(face))
    for seat, (player, golem) in enumerate(zip(scenario.players, position.golems, strict=True), start=1):
        if golem is None:
            yield entry("golem", seat, w.GOLEM_MARKS["out"])
        else:
            kind = golem.golem or player.golem
            assert kind is not UNSET
            yield entry(
                "golem",
                seat,
                w.place_word(golem.at),
                w.DIRECTIONS[golem.facing],
                w.GOLEMS[kind],
                *_marks(golem),
            )
    for at in position.knights or ():
        yield entry("knight", None, w.place_word(at))
    for token in position.tokens or ():
        yield entry(token.token, None, w.place_word(token.at))
    if position.knights_gone:
        yield entry("gone", None, position.knights_gone)


def _marks(golem: PlacedGolem) -> Iterator[Phrase]:
    for name, count in (("damage", golem.damage), ("knights_beaten", golem.knights_beaten)):
        if count:
            yield joined([w.GOLEM_MARKS[name], count])
    if golem.greed:
        yield w.GOLEM_MARKS["greed"]


def _play_lines(created: e.GameCreated, events: Iterable[Event]) -> Iterator[Phrase]:
    state = initial_state(created)
    held: e.TileDrawn | None = None
    for event in events:
        if isinstance(event, e.TileDrawn):
            held = event
        elif isinstance(event, e.TileLaid) and held:
            yield entry("tile", None, w.place_word(event.at), *_terrain(state.box, held.card, event.exits))
            held = None
        elif held and isinstance(event, e.TilePutUnder | e.GameEnded):
            yield _drawn_line(state.box, held)
            held = None
        in_position = state.round == 0 and created.scenario.position is not UNSET
        if not (in_position and isinstance(event, e.GolemPlaced | e.KnightPlaced | e.TokenPlaced)):
            yield from _lines_of(event, state)
        state = evolve(state, event)
    if held:
        yield _drawn_line(state.box, held)
    yield from _thinking(state)


def _terrain(box: Box, name: str, exits: str) -> list[object]:
    """A card is known by its face, unless the box holds another like it."""
    card = box.terrain[name]
    has_twin = sum(shows(other, card) for other in box.terrain.values()) > 1
    return [w.face_word(Tile(exits, card.chest)), *[_quoted(name)] * has_twin]


def _drawn_line(box: Box, held: e.TileDrawn) -> Phrase:
    return entry("drawn", None, *_terrain(box, held.card, held.exits))


def _thinking(state: State) -> Iterator[Phrase]:
    if state.waiting and state.ask in ("token", "chest", "market"):
        yield entry("thinking", state.waiting[0])


def _what_counts(state: State) -> Phrase | None:
    match official_result(state):
        case Decided(source="pairing"):
            return _("The tournament does not count this game.")
        case Decided(why=why) if "held" in why:
            return _("An arbiter's ruling waits for the organiser, since the standings are final.")
        case Decided(places=places, absent=absent) if absent:
            return _(
                "The places that count are {places}. Absent: {seats}.",
                places=joined(places),
                seats=joined(absent),
            )
        case Decided(source="ruling", places=()):
            return _("An arbiter made this game void.")
        case Decided(source="ruling", places=places):
            return _("An arbiter changed the places to {places}.", places=joined(places))
        case Decided(source="organiser", places=()):
            return _("The organiser made this game void.")
        case Decided(source="organiser", places=places):
            return _("The places {places} were typed in.", places=joined(places))
    return _("An arbiter ruled that the result stands.") if state.ruling or state.dismissal else None


def _lines_of(event: Event, before: State) -> Iterator[Phrase]:
    match event:
        case e.RoundStarted():
            yield _BLANK
            yield entry("round", event.round, w.card_word(event.bonus or "none"))
        case e.PlayerResigned():
            yield from _thinking(before)
            yield entry("resign", event.seat)
        case e.GameEnded():
            if event.reason == "stopped":
                yield from _thinking(before)
                yield entry("stop", None)
            yield _BLANK
            yield entry("places", None, *event.places)
        case _ if line := _move_line(event):
            yield line


def _move_line(event: Event) -> Phrase | None:
    match event:
        case e.GolemPlaced():
            return entry(
                "golem", event.seat, w.place_word(event.at), w.DIRECTIONS[event.facing], w.GOLEMS[event.golem]
            )
        case e.KnightPlaced():
            return entry("knight", event.seat, w.place_word(event.at))
        case e.TokenPlaced():
            return entry(event.token, event.seat, w.place_word(event.at))
        case e.Passed():
            return entry("pass", event.seat)
        case e.ProgramHandedIn():
            return joined([event.seat, w.program_words(event.lines)], ": ")
        case e.CardDrawn():
            return entry("card", event.seat, w.card_word(event.card))
        case e.BarrelBroken():
            return entry("card", None, w.card_word(event.card), w.place_word(event.at))
        case e.CardSwapped():
            return entry("swap", event.seat, _card_place(event), w.FILLERS["to"], w.card_word(event.new))
        case e.CardStolen():
            return entry("steal", event.seat, w.FILLERS["from"], event.victim, _card_place(event))
    return None


def _card_place(event: e.CardSwapped | e.CardStolen) -> Phrase:
    return joined([w.FILLERS["line"], event.line, w.FILLERS["card"], event.card])
