"""The list of tournaments. Start-up finds in it those that may have work to do."""

from collections.abc import Sequence

from domain.tournament.commands import EnterResult, ReportGame
from domain.tournament.events import TournamentCommand, TournamentCreated
from domain.tournament.schedule import last_round
from domain.tournament.settings import Preset
from domain.tournament.state import Phase, Section, Tournament
from domain.value import Value
from projections.read_models.model import Entry, Index, News, ReadModel, Table


class TournamentListing(Value, frozen=True):
    """A `driven` tournament is open, or has a game that has not reported, so the server must attend to it."""

    id: str
    title: str
    preset: Preset
    format: str
    phase: Phase
    created: int
    players: int
    round: int
    rounds: int
    driven: bool
    first_round_at: int | None
    last_round_at: int | None
    section: Section | None = None
    # The section's, for queries.
    championship: str = ""

    @property
    def is_removed(self) -> bool:
        return self.section is not None and self.section.removed


TOURNAMENT_LIST = Table(
    "tournaments",
    TournamentListing,
    key=("id",),
    columns=("championship", "created", "driven"),
    indexes=(
        Index("tournaments_driven", ("id",), where="driven"),
        Index("tournaments_championship", ("championship",)),
    ),
)


def fold(rows: Sequence[TournamentListing], news: News) -> list[TournamentListing]:
    state: Tournament = news.state
    # A result changes nobody's entry, and counting them all would be most of its cost.
    only_results = rows and all(map(_is_result, news.entries))
    listing = TournamentListing(
        id=state.id,
        title=state.settings.title,
        preset=state.settings.preset,
        format=state.settings.format,
        phase=state.phase,
        created=news.created_at,
        players=rows[0].players if only_results else len(state.entrants()),
        round=len(state.rounds),
        rounds=last_round(state),
        driven=state.phase != "closed" or not all(game.report for game in state.games.values()),
        first_round_at=state.rounds[0].started if state.rounds else None,
        last_round_at=state.rounds[-1].started if state.rounds else None,
        section=state.section,
        championship=state.section.championship if state.section else "",
    )
    return [listing]


def _is_result(entry: Entry) -> bool:
    return isinstance(entry.event, TournamentCommand) and isinstance(
        entry.event.command, EnterResult | ReportGame
    )


MODEL = ReadModel(
    "tournaments",
    2,
    "tournament",
    (TournamentCreated, TournamentCommand),
    (TOURNAMENT_LIST,),
    fold,
    in_commit=True,
)
