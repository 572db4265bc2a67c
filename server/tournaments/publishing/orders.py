"""What the organiser ordered that no table's result shows, read from the log and put in words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from domain.annotations import Official
from domain.tournament import commands as do
from domain.tournament.events import TournamentCommand
from domain.tournament.state import Tournament
from projections.language import Language, Translator, translator
from replays.archive.stream import event_of
from replays.record import Record, record_type

_COMMAND = record_type(TournamentCommand)


class Given(NamedTuple):
    time: int
    command: do.AnyCommand
    # The assistant or arbiter who gave it, if one did.
    staff: Official | None


class Order(NamedTuple):
    time: int
    text: str
    # The log's reference to the typed reason.
    note: str


def commands_in(records: Sequence[Record]) -> list[Given]:
    """All but the players' and the server's own."""
    events = ((record.time, event_of(record)) for record in records if record.type == _COMMAND)
    return [
        Given(time, event.command, event.staff or None)
        for time, event in events
        if isinstance(event, TournamentCommand) and event.by not in ("player", "server")
    ]


def orders_in(
    state: Tournament, commands: Sequence[Given], names: Mapping[int, str], language: Language
) -> Iterator[Order]:
    _ = translator(language, __name__)
    disqualified: set[int] = set()
    for time, command, _staff in commands:
        match command:
            case do.Disqualify():
                disqualified.add(command.player)
                yield Order(time, _change(command, names, _), command.note)
            case do.Return() if command.player in disqualified:
                disqualified.remove(command.player)
                yield Order(time, _change(command, names, _), "")
            case do.TakeBackRound():
                yield Order(time, _("Round {n} was taken back.", n=command.round), command.note)
            case do.KeepStandings():
                game = state.games[command.game]
                text = _(
                    "The result of round {round}, table {table} was kept in spite of a late ruling.",
                    round=game.round,
                    table=game.table,
                )
                yield Order(time, text, command.note)


def changes_by_revision(
    state: Tournament, commands: Sequence[Given], names: Mapping[int, str], language: Language
) -> list[list[str]]:
    _ = translator(language, __name__)

    def changes(revision: do.ReviseStandings) -> list[str]:
        tables = {(state.games[id].round, state.games[id].table) for id in revision.games}
        tables |= {(each.round, each.table) for each in revision.results}
        return [
            *(
                _("A new result for round {round}, table {table}.", round=r, table=t)
                for r, t in sorted(tables)
            ),
            *(_change(each, names, _) for each in revision.changes),
        ]

    return [changes(each.command) for each in commands if isinstance(each.command, do.ReviseStandings)]


def _change(change: do.PlaceChange, names: Mapping[int, str], _: Translator) -> str:
    match change:
        case do.Disqualify():
            return _("Disqualified: {name}.", name=names[change.player])
        case do.Return():
            return _("Back in the standings: {name}.", name=names[change.player])
    players = ", ".join(names[each] for each in change.players)
    if isinstance(change, do.RestoreTie):
        return _("These share their place again: {names}.", names=players)
    return _("A shared place was decided among {names}.", names=players)
