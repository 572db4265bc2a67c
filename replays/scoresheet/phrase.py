"""Phrases from the scoresheet's catalogue."""

from domain.messages import Phrase
from projections.phrases import Phrases, joined, settled

__all__ = ["Phrase", "_", "joined", "settled"]

_ = Phrases(__name__)
