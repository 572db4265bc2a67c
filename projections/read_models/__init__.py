"""Tables that answer questions across streams. Each can be made again from the log."""

from typing import Any

from projections.read_models import appeals, disputes, final_results, games, library, officiating, tournaments
from projections.read_models.model import ReadModel

READ_MODELS: dict[str, ReadModel[Any]] = {
    model.name: model
    for model in (
        games.MODEL,
        disputes.MODEL,
        tournaments.MODEL,
        appeals.MODEL,
        officiating.MODEL,
        final_results.MODEL,
        library.MODEL,
    )
}
