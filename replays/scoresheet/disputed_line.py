"""A position and one line, with no game behind them, as a scoresheet whose programs are one line long."""

from typing import Annotated, Literal, get_args

from msgspec import UNSET, Meta
from msgspec.structs import replace

from domain.box import FIRST_RULESET
from domain.cards import ACTIONS_AFTER_BONUS, Card, GolemKind, check_known
from domain.club_rules import STANDARD, ClubRules
from domain.geometry import Place
from domain.limits import MAX_DISPUTED_LINE_ANSWERS, MAX_ROUNDS, MAX_TILES
from domain.rules.fight import BARREL_EFFECTS
from domain.scenario import (
    READINGS,
    BoxChanges,
    Entrant,
    GolemChanges,
    Name,
    OptionChanges,
    Position,
    Scenario,
)
from domain.value import Value, given
from projections.language import Language
from replays.scoresheet.phrase import _, joined
from replays.scoresheet.words import card_word, place_word, program_words
from replays.scoresheet.writer import entry, opening_lines, text_of

MAX_ANSWERS = MAX_DISPUTED_LINE_ANSWERS  # a public name

Drawn = str


class DisputedLine(Value, frozen=True):
    """`lines` are by seat. `answers` are the cards drawn, and the places where a Knight card put a Knight.

    `rules` give the readings and the event deck.
    """

    position: Position
    lines: Annotated[tuple[Annotated[tuple[Card, ...], Meta(max_length=3)], ...], Meta(max_length=4)]
    answers: Annotated[tuple[Drawn | Place, ...], Meta(max_length=MAX_DISPUTED_LINE_ANSWERS)] = ()
    golems: dict[GolemKind, GolemChanges] = {}  # noqa: RUF012 (msgspec copies it)
    stunned_knights: Literal["gone", "supply"] = "gone"
    ruleset: Name = FIRST_RULESET
    rules: ClubRules = STANDARD

    def __post_init__(self) -> None:
        check_known(each for each in self.answers if isinstance(each, str) and each not in BARREL_EFFECTS)
        parts = self.position.tiles, self.position.knights or (), self.position.tokens or ()
        if max(map(len, parts)) > MAX_TILES:
            raise ValueError(f"a position has at most {MAX_TILES} tiles, and as many pieces of a kind")
        if len(self.lines) != len(self.position.golems):
            raise ValueError("every seat needs a line, which may be empty")
        if any(golem and golem.golem is UNSET for golem in self.position.golems):
            raise ValueError("every Golem needs its type")


def sheet_of(dispute: DisputedLine, language: Language) -> str:
    bonus = next((line[0] for line in dispute.lines if line and line[0] in ACTIONS_AFTER_BONUS), "none")
    lines = [*opening_lines(_scenario(dispute, language), dispute.ruleset), joined([])]
    lines.append(entry("round", dispute.position.round or 1, card_word(bonus)))
    for seat, (golem, cards) in enumerate(zip(dispute.position.golems, dispute.lines, strict=True), start=1):
        if golem:
            lines.append(joined([seat, program_words((cards,) if cards else ())], ": "))
    for answer in dispute.answers:
        if isinstance(answer, str):
            lines.append(entry("card", None, card_word(answer)))
        else:
            lines.append(entry("knight", None, place_word(answer)))
    return text_of(lines, language)


def _scenario(dispute: DisputedLine, language: Language) -> Scenario:
    seats = range(1, len(dispute.lines) + 1)
    golems = {
        kind: replace(dispute.golems.get(kind, GolemChanges()), lines=1) for kind in get_args(GolemKind)
    }
    readings = {name: value for name, value in given(dispute.rules.options).items() if name in READINGS}
    return Scenario(
        players=tuple(Entrant(_("Player {number}", number=seat)(language)) for seat in seats),
        # The longest game, so that the line may be of any round.
        options=OptionChanges(rounds=MAX_ROUNDS, stunned_knights=dispute.stunned_knights, **readings),
        box=BoxChanges(golems=golems, event=dispute.rules.box.event),
        position=dispute.position,
    )
