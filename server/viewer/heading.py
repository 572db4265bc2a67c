"""What stands above the board: who played, how it ended, and how far the replay can be trusted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import msgspec

from domain import annotations as a
from domain.events import GameCreated
from domain.state import State
from projections.language import N_, Language, Translator, translator
from projections.narration import Narrator
from projections.official_result import OfficialResult, official_result
from projections.result_text import ResultText
from projections.rulebook.differences import FullRules, differences
from replays.errors import CheckFailed
from replays.history import Moment
from replays.record import EMPTY_CHAIN, Record, check_link

Tone = Literal["good", "bad", "warn", "live", "club"]

_ARRANGED = {
    "seed": N_("the seed"),
    "decks": N_("the order of the cards"),
    "position": N_("the starting position"),
}


class Badge(NamedTuple):
    """`meaning` says it in full. An `urgent` one is spelled out on the page, and not only on request."""

    tone: Tone
    icon: str
    label: str
    meaning: str
    urgent: bool = False


class Remark(NamedTuple):
    """A flag, a ruling or a look at the secrets, and the moment that it is about."""

    seq: int
    kind: str
    text: str


@dataclass(frozen=True)
class Heading:
    """`failure` is the checker's own wording. `hash` is that of the last sound record."""

    names: list[str]
    running: bool
    result: str | None
    badges: list[Badge]
    remarks: list[Remark]
    failure: str | None
    hash: str
    # Who decided the result, why, and what counted before.
    grounds: str = ""


def heading_of(
    history: Sequence[Moment],
    language: Language,
    *,
    running: bool,
    failure: CheckFailed | None,
    records: Sequence[Record],
) -> Heading:
    _ = translator(language, __name__)
    created, state = history[0].event, history[-1].state
    assert isinstance(created, GameCreated)
    names = [player.name for player in state.players]
    narrator = Narrator(names, language)
    if running:
        trust = Badge(
            "live", "eye", _("Live"), _("The game is being played. Hidden cards stay hidden until it ends.")
        )
    else:
        trust = _failed(_, failure, records) if failure else _verified(_, created)
    unfinished = not (running or failure or state.over)
    result, text = official_result(state), ResultText(names, language)
    return Heading(
        names=names,
        running=running,
        result=text.outcome(result) if result and result.places else None,
        grounds=text.grounds(result) if result else "",
        badges=[
            trust,
            *_origin_badges(_, created),
            *_rules_badges(state, language),
            *_outcome_badges(_, text, result, unfinished),
        ],
        remarks=list(_remarks(narrator, history)),
        failure=str(failure) if failure else None,
        hash=history[-1].record.hash,
    )


def _verified(_: Translator, created: GameCreated) -> Badge:
    if not created.seed:
        meaning = _("Every move follows the rules. There is no seed, so the cards drawn cannot be checked.")
        return Badge("good", "check", _("Legal"), meaning)
    meaning = _(
        "The chain of hashes is whole, and the rules give exactly these events from the seed and the moves."
    )
    return Badge("good", "check", _("Verified"), meaning)


def _failed(_: Translator, failure: CheckFailed, records: Sequence[Record]) -> Badge:
    cause = _(failure_cause(failure, records), seq=failure.seq)
    meaning = _("{cause} Only what comes before it is shown.", cause=cause)
    return Badge("bad", "warning", _("Fails the check"), meaning, urgent=True)


def failure_cause(failure: CheckFailed, records: Sequence[Record]) -> str:
    """A message with a place for `seq`."""
    if failure.seq > len(records):
        return N_("The file is cut short: record {seq} is missing.")
    record = records[failure.seq - 1]
    if record.seq != failure.seq:
        return N_("Record {seq} is missing or out of place.")
    try:
        check_link(record, record.seq, records[record.seq - 2].hash if record.seq > 1 else EMPTY_CHAIN.hash)
    except CheckFailed:
        return N_("Record {seq} was changed after it was written.")
    return N_("Record {seq} does not follow from the rules.")


def _origin_badges(_: Translator, created: GameCreated) -> Iterator[Badge]:
    if created.origin == "whatif":
        meaning = _("Nobody played this game. It shows what would have happened otherwise.")
        yield Badge("warn", "help", _("What if"), meaning, urgent=True)
    if created.origin == "cardboard":
        meaning = _("Played at a table, and typed in from a scoresheet.")
        yield Badge("warn", "pencil", _("On cardboard"), meaning)
    # A box is the same for everyone and known to them, so it is told with the other rules.
    if arranged := [part for part in created.scenario.arranged if part != "box"]:
        parts = ", ".join(_(_ARRANGED[part]) for part in arranged)
        meaning = _("Chosen by whoever made the game: {parts}.", parts=parts)
        yield Badge("warn", "pencil", _("Arranged"), meaning)


def _rules_badges(state: State, language: Language) -> Iterator[Badge]:
    _ = translator(language, __name__)
    if found := differences(FullRules.of_state(state), language):
        yield Badge("club", "book", _("Other rules"), " ".join(each.text for each in found))


def _outcome_badges(
    _: Translator, text: ResultText, result: OfficialResult | None, unfinished: bool
) -> Iterator[Badge]:
    if unfinished:
        meaning = _("The replay stops before the end of the game, so there is no result.")
        yield Badge("warn", "clock", _("Unfinished"), meaning)
    if result is None or result.source == "game":
        return
    if result.source == "pairing":
        yield Badge("bad", "scales", _("Void"), text.grounds(result), urgent=True)
        return
    ruled = result.source == "ruling"
    if not result.places:
        by_ruling = _("An arbiter made this game void. It counts for nobody.")
        meaning = by_ruling if ruled else _("This game was typed in as void.")
        yield Badge("bad", "scales", _("Void"), meaning, urgent=True)
    elif result.earlier:
        message = N_("An arbiter set the places. The board itself gave: “{result}”")
        if not ruled:
            message = N_("The organiser set the places. The board itself gave: “{result}”")
        yield Badge("warn", "scales", _("Result changed"), _(message, result=text.outcome(result.earlier[0])))


def _remarks(narrator: Narrator, history: Sequence[Moment]) -> Iterator[Remark]:
    for record, event, _ in history:
        if isinstance(event, a.Flagged | a.Ruled | a.ResultEntered | a.SecretsOpened):
            seq = event.at if isinstance(event, a.Flagged) and 1 <= event.at <= record.seq else record.seq
            data = msgspec.json.decode(record.data)
            yield Remark(seq, data["kind"], narrator.tell(record.type, data).text)
