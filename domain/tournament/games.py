"""The games that a tournament asks for."""

from collections.abc import Iterable

from msgspec import UNSET
from msgspec.structs import asdict

from domain.annotations import ResultEntered
from domain.events import TournamentTable
from domain.scenario import Entrant, OptionChanges, Scenario, TimeControl
from domain.tournament import events as ev
from domain.tournament.pairing.knockout import is_drawn
from domain.tournament.results import in_other_seats
from domain.tournament.settings import Settings
from domain.tournament.state import Game, Player, Tournament
from domain.value import Value


def scenario_for(settings: Settings, players: Iterable[Player]) -> Scenario:
    """As the first regulations have it. For a tournament's game, ask `scenario_of`.

    It has no seed: the tournament's is public, so the server draws each game's own.
    """
    entrants = tuple(Entrant(each.nickname, settings.golem or UNSET, each.bot or UNSET) for each in players)
    clock = TimeControl(
        question=settings.question_seconds,
        program=settings.program_seconds,
        grace=settings.grace_seconds,
        resign_absent=True,
        resign_idle=settings.is_prize,
    )
    options = OptionChanges(**asdict(settings.options))
    return Scenario(players=entrants, options=options, box=settings.box, clock=clock)


def scenario_of(state: Tournament, game: Game) -> Scenario:
    return state.regulations.scenario_at_table(state, game)


def link_for(state: Tournament, game: Game) -> TournamentTable:
    return TournamentTable(state.id, game.round, game.table, sealed=state.settings.is_prize)


class Orders(Value, frozen=True):
    """What the tournament wants of one of its games while it runs."""

    stop: bool = False
    pause: bool = False
    resign: tuple[int, ...] = ()
    on_one_device: tuple[int, ...] = ()


def orders_for(state: Tournament, game: Game) -> Orders:
    table = state.table_for(game)
    if table is None or table.running_game != game.id or table.stopped:
        return Orders(stop=True)
    seats = list(enumerate(game.players, 1))
    return Orders(
        pause=state.paused,
        resign=tuple(seat for seat, player in seats if state.player(player).gone),
        on_one_device=tuple(seat for seat, player in seats if player in table.sharing),
    )


def typed_over(state: Tournament, game: Game) -> ResultEntered | None:
    """The result that the organiser typed in this game's place, if that is what counts."""
    table = state.table_for(game)
    if not (table and table.result and table.result.source == "organiser" and game.id == table.games[-1]):
        return None
    outcome = in_other_seats(table.result.outcome, game, table)
    return ResultEntered(outcome.places, outcome.absent)


def note_for(state: Tournament, game: Game) -> ResultEntered | None:
    """What the game's log must say, so as to agree with its table. None where it cannot differ."""
    if not state.regulations.keeps_one_result:
        return typed_over(state, game)
    table, report = state.table_for(game), game.report
    if table is None:
        return ResultEntered((), standing="set_aside")
    if report and game.id in state.held_rulings:
        return ResultEntered(report.outcome.places, report.outcome.absent, "held")
    if game.id != table.deciding_game:
        level = report and is_drawn(report.outcome) and game.id not in table.cut_short
        return ResultEntered(report.outcome.places if report and level else (), standing="played_again")
    if typed := typed_over(state, game):
        return typed
    if table.result and (table.result.outcome.absent or len(table.games) > 1 or (report and report.ruling)):
        outcome = in_other_seats(table.result.outcome, game, table)
        return ResultEntered(outcome.places, outcome.absent, "counted")
    return None


def may_change_orders(event: ev.Event) -> bool:
    """A large round's thousands of results concern no other table."""
    if isinstance(event, ev.ResultRecorded):
        return event.source != "game"
    return not isinstance(event, ev.TournamentCommand | ev.GameReported | ev.CardReplaced)
