"""One plain sentence for each record of a game, made only from what its reader may see."""

from collections.abc import Sequence
from typing import Any

from domain.value import Value
from projections.language import Language
from projections.narration import annotations, cards, commands, fight, movement, rounds, setup
from projections.narration.voice import Data, Teller, Voice
from projections.secrets import Viewer, seen_data

TELLERS: dict[str, Teller] = {
    **setup.TELLERS,
    **commands.TELLERS,
    **rounds.TELLERS,
    **movement.TELLERS,
    **fight.TELLERS,
    **cards.TELLERS,
    "annotation": annotations.annotation,
}
_ROUTINE_TYPES = frozenset(
    {"deck_shuffled", "tile_drawn", "tile_put_under", "programs_laid", "chest_opened", "card_settled"}
)
_ROUTINE_ANNOTATIONS = ("seat_arrived", "clock_started", "rematch_offered")


class Sentence(Value, frozen=True):
    """`seat` is whom it is about. A `routine` one is bookkeeping, which a story can leave out."""

    text: str
    rule: str | None
    seat: int | None
    routine: bool


class Narrator:
    def __init__(self, names: Sequence[str], language: Language) -> None:
        self._voice = Voice(names, language)

    def tell(self, record_type: str, data: dict[str, Any], viewer: Viewer = "all") -> Sentence:
        """`data` is a record's, whole or already redacted. What `viewer` may not see is left unsaid."""
        seen = seen_data(record_type, data, viewer)
        seat = _subject_of(seen)
        own = self._voice.words.by_rulebook("narration", record_type, seen)
        return Sentence(
            text=own or TELLERS[record_type](self._voice, seen),
            rule=_rule_of(record_type, seen),
            seat=seat if self._voice.words.has_seat(seat) else None,
            routine=_is_routine(record_type, seen),
        )

    def result(self, places: Sequence[int]) -> str:
        """Who won, in one sentence."""
        return self._voice.words.result(places)


def _subject_of(data: Data) -> Any:
    match data:
        case {"seat": seat} | {"by": [seat]}:
            return seat
    return None


def _rule_of(record_type: str, data: Data) -> str | None:
    match record_type:
        case "game_created":
            return "C1"
        case "command_accepted":
            return commands.rule_of(data)
        case "annotation":
            return annotations.rule_of(data)
    return str(data["rule"])


def _is_routine(record_type: str, data: Data) -> bool:
    match record_type:
        case "command_accepted":
            return data.get("by") not in ("clock", "arbiter")
        case "question_asked":
            return str(data["rule"]).startswith("S") or data["ask"] == "program"
        case "annotation":
            return data["kind"] in _ROUTINE_ANNOTATIONS
    return record_type in _ROUTINE_TYPES
