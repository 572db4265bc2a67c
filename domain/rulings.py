"""What a game's flags and rulings mean, taken together."""

from collections.abc import Iterable, Sequence

from domain.annotations import Flagged, Ruled


def answers_to_flags(events: Iterable[tuple[int, object]]) -> dict[int, int | None]:
    """Each flag's `seq`, with that of the latest ruling that answers it.

    A ruling answers the flag that it names. With no flag, or when it makes the game void,
    it answers every flag that was still waiting.
    """
    answers: dict[int, int | None] = {}
    for seq, event in events:
        if isinstance(event, Flagged):
            answers[seq] = None
        elif isinstance(event, Ruled):
            answers_all = event.flag is None or event.verdict == "void"
            for flag, answer in answers.items():
                if flag == event.flag or (answers_all and answer is None):
                    answers[flag] = seq
    return answers


def is_ranking(places: Sequence[int], seats: int) -> bool:
    """Each seat has a place, and level players share one, as in 1, 1, 3 (G2)."""
    by_rank = [1 + sum(other < place for other in places) for place in places[:seats]]
    return len(places) == seats and by_rank == list(places)
