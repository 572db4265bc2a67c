"""Explanations speak in the shared vocabulary. Outside programs know it by this name."""

from projections.vocabulary import Words

__all__ = ["Words"]
