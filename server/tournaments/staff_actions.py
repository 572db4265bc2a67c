"""Who did what: the staff's commands in a tournament's log, and arbiters' notes in those of its games."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from msgspec import Struct

from domain.annotations import Official
from domain.limits import STAFF_ACTIONS_ON_A_PAGE
from domain.tournament import commands as do
from domain.tournament.events import PlayerCheckedIn, PlayersEntered, TournamentCommand
from domain.tournament.state import Tournament
from projections.read_models.officiating import OfficialsNote
from replays.archive.stream import event_of
from replays.record import Record
from server.identity.people import ORGANISER
from server.tournaments.screen.paging import page_of
from server.tournaments.screen.schemas import Page

MOST_PLAYERS_NAMED = 5


class StaffAction(Struct):
    """`what` is a command's type, or with `game` an annotation's kind. `seq` is its record's.

    `players` are the first of `count`.
    """

    tournament: str
    time: int
    seq: int
    by: Official
    what: str
    game: str | None = None
    round: int | None = None
    table: int | None = None
    players: Sequence[int] = ()
    count: int = 0


def actions_in(
    state: Tournament, records: Sequence[Record], notes: Sequence[OfficialsNote]
) -> list[StaffAction]:
    in_games = (_in_game(state, each) for each in notes if each.by.id != ORGANISER.id)
    return [*_commands(state, records), *in_games]


def newest_first(actions: Sequence[StaffAction], start: int) -> Page[StaffAction]:
    ordered = sorted(actions, key=attrgetter("time", "seq"), reverse=True)
    return page_of(ordered, start, STAFF_ACTIONS_ON_A_PAGE, lambda each: each)


def _in_game(state: Tournament, note: OfficialsNote) -> StaffAction:
    game = state.games[note.game]
    action = StaffAction(state.id, note.time, note.seq, note.by, note.kind, game.id, game.round, game.table)
    _add_players(action, game.players)
    return action


def _commands(state: Tournament, records: Sequence[Record]) -> Iterator[StaffAction]:
    action = None
    for record in records:
        match event := event_of(record):
            case TournamentCommand():
                if action := _given(state, record, event):
                    yield action
            case PlayersEntered() if action:
                _add_players(action, range(event.first_number, event.first_number + len(event.entries)))
            case PlayerCheckedIn() if action:
                _add_players(action, [event.player])


def _given(state: Tournament, record: Record, given: TournamentCommand) -> StaffAction | None:
    if not given.staff:
        return None
    command = given.command
    action = StaffAction(state.id, record.time, record.seq, given.staff, str(command.__struct_config__.tag))
    match command:
        case do.EnterResult() | do.AttachScoresheet():
            action.round, action.table = command.round, command.table
        case do.ReplaceCard() | do.LodgeAppeal():
            _add_players(action, [command.player])
        case do.AnswerAppeal():
            _add_players(action, [state.appeals[command.appeal - 1].player])
    return action


def _add_players(action: StaffAction, players: Sequence[int]) -> None:
    action.players = [*action.players, *players][:MOST_PLAYERS_NAMED]
    action.count += len(players)
