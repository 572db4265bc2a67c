"""Why each thing in a game happened, or did not. It is worked out from the log when asked for."""

from projections.explain.explainer import Explainer, Selection
from projections.explain.model import Explanation

__all__ = ["Explainer", "Explanation", "Selection"]
