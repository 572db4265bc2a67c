"""The games that a tournament asks for."""

from collections.abc import Iterable

from msgspec import UNSET
from msgspec.structs import asdict

from domain.events import TournamentTable
from domain.scenario import Entrant, OptionChanges, Scenario, TimeControl
from domain.tournament.settings import Settings
from domain.tournament.state import Game, Player, Tournament


def scenario_for(settings: Settings, players: Iterable[Player]) -> Scenario:
    """It has no seed: the tournament's is public, so the server draws each game's own."""
    entrants = tuple(Entrant(each.nickname, settings.golem or UNSET, each.bot or UNSET) for each in players)
    clock = TimeControl(
        question=settings.question_seconds,
        program=settings.program_seconds,
        grace=settings.grace_seconds,
        resign_absent=True,
        resign_idle=settings.is_prize,
    )
    return Scenario(players=entrants, options=OptionChanges(**asdict(settings.options)), clock=clock)


def link_for(state: Tournament, game: Game) -> TournamentTable:
    return TournamentTable(state.id, game.round, game.table)
