"""The crosstable. The regulations define it, so its code is in `domain`."""

from domain.tournament.ranking.scores import Crosstable, Kind, Meeting, Score, crosstable, has_come
from domain.tournament.state import Tournament

__all__ = ["Crosstable", "Kind", "Meeting", "Score", "crosstable", "has_come", "scores_of"]


def scores_of(state: Tournament, player: int) -> list[Score]:
    return state.regulations.scores(state, player)
