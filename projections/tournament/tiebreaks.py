"""Tie-breaks with their sums. The regulations define them, so their code is in `domain`."""

from domain.tournament.ranking.tiebreaks import Basis, Figure, Term, TieBreaks

__all__ = ["Basis", "Figure", "Term", "TieBreaks"]
