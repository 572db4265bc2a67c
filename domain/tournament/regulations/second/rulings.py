"""A game has one official result: rulings, typed results and revised standings."""

from collections.abc import Iterator

from msgspec import UNSET
from msgspec.structs import replace

from domain.limits import MOST_REVISIONS
from domain.refusal import Refusal
from domain.rulings import ruling_in_force
from domain.tournament import commands as do
from domain.tournament import conduct, entries, reports, results, rounds
from domain.tournament import events as ev
from domain.tournament.evolve import fold
from domain.tournament.guards import contested_table, known_player
from domain.tournament.pairing.knockout import is_drawn
from domain.tournament.regulations.first import Handlers, Regulations
from domain.tournament.regulations.second.slips import restore_tie
from domain.tournament.state import Game, Report, Table, Tournament


def report_game(state: Tournament, command: do.ReportGame) -> list[ev.Event]:
    """A new ruling is taken even if it repeats the game's last report, since the table may say otherwise."""
    events = results.report_game(state, command)
    game, report = state.games[command.game], command.report
    ruled_anew = report.ruling != (game.report.ruling if game.report else UNSET)
    already_taken = len(events) > 1
    if not events or already_taken or not ruled_anew:
        return events
    after = fold(state, events, 0)
    return events + (_hold(after, game.id) if state.phase == "closed" else _take_ruling(after, game.id))


def _what_counts(state: Tournament, id: str) -> tuple[Table, Game, Report] | None:
    """The report that a ruling in this game makes count at its table, if any."""
    game = state.games[id]
    table = state.table_for(game)
    if table is None or game.report is None:
        return None
    if id == table.games[-1] or not is_drawn(game.report.outcome):
        return table, game, game.report
    if id != table.deciding_game:
        return None
    # This game is level again, so the one after it counts, but only if that was played out.
    last = state.games[table.games[-1]]
    if last.report and last.id not in table.cut_short:
        return table, last, last.report
    return table, game, game.report


def _take_ruling(state: Tournament, game: str) -> list[ev.Event]:
    counts = _what_counts(state, game)
    return results.take_report(state, *counts) if counts else []


def _change_by_ruling(state: Tournament, game: str) -> list[ev.Event]:
    """For a closed event, where no game is played again and nobody is withdrawn."""
    if (counts := _what_counts(state, game)) is None:
        return []
    recorded, standing = results.as_recorded(state, *counts), counts[0].result
    return [] if standing and standing.outcome == recorded.outcome else [recorded]


def _hold(state: Tournament, game: str) -> list[ev.Event]:
    if _change_by_ruling(state, game):
        return [] if game in state.held_rulings else [ev.RulingHeld(game)]
    return [ev.RulingReleased(game)] if game in state.held_rulings else []


def _held_game(state: Tournament, id: str) -> Game:
    if id not in state.held_rulings:
        raise Refusal("no_held_ruling", f"No ruling in game {id[:64]} is waiting for the organiser.")
    return state.games[id]


def revise_standings(state: Tournament, command: do.ReviseStandings) -> list[ev.Event]:
    if state.phase != "closed":
        raise Refusal("not_closed", "Only final standings are revised. Correct the result instead.")
    if len(state.revisions) >= MOST_REVISIONS:
        raise Refusal("too_many_revisions", f"The standings can be revised {MOST_REVISIONS} times.")
    events: list[ev.Event] = []
    for id in dict.fromkeys(command.games):
        events += [ev.RulingReleased(_held_game(state, id).id), *_change_by_ruling(state, id)]
    for correction in command.results:
        events += _corrected(state, correction, command.note)
    changed = [(each.round, each.table) for each in events if isinstance(each, ev.ResultRecorded)]
    if len(set(changed)) < len(changed):
        raise Refusal("table_twice", "A revision gives each table one result.")
    for change in command.changes:
        events += _changed(fold(state, events, 0), change)
    if all(isinstance(each, ev.RulingReleased) for each in events):
        raise Refusal("nothing_revised", "That would change no result.")
    events += _bracket_kept(fold(state, events, 0))
    return [*events, ev.StandingsRevised(len(state.revisions) + 1, command.note)]


def _corrected(state: Tournament, correction: do.Correction, note: str) -> list[ev.Event]:
    table = contested_table(state, correction.round, correction.table)
    outcome = results.typed_outcome(correction, len(table.players))
    if table.result and table.result.outcome == outcome:
        return []
    overruled = [ev.RulingReleased(game) for game in table.games if game in state.held_rulings]
    return [*overruled, ev.ResultRecorded(correction.round, correction.table, outcome, "organiser", note)]


def _changed(state: Tournament, change: do.PlaceChange) -> list[ev.Event]:
    match change:
        case do.BreakTie():
            if not state.regulations.ranking(state).may_settle(set(change.players), change.method):
                raise Refusal("not_level", "Name all the players who share one place, and no others.")
            return conduct.break_tie(state, change)
        case do.RestoreTie():
            return restore_tie(state, change)
        case do.Disqualify(note=""):
            return entries.disqualify(state, change)
        case do.Disqualify():
            raise Refusal("malformed", "A revision has one note, so leave out that of the disqualification.")
        case do.Return():
            disqualified = known_player(state, change.player).status == "disqualified"
            return entries.bring_back(state, change) if disqualified else []


def _bracket_kept(state: Tournament) -> list[ev.Event]:
    """The later rounds of a closed knockout cannot be played again."""
    return [
        ev.BracketKept(each.round, each.table, each.winner or 0) for each in state.format.questions(state)
    ]


def keep_standings(state: Tournament, command: do.KeepStandings) -> list[ev.Event]:
    """The organiser types the standing result over the ruling, so that the game's log says what counts."""
    game = _held_game(state, command.game)
    standing = state.table(game.round, game.table).result
    assert standing, "every table of a closed event has its result"
    kept = ev.ResultRecorded(game.round, game.table, standing.outcome, "organiser", command.note)
    return [ev.RulingReleased(game.id), kept]


def _held_rulings_taken(state: Tournament) -> Iterator[ev.Event]:
    for game in state.held_rulings:
        events = [ev.RulingReleased(game), *_take_ruling(state, game)]
        state = fold(state, events, 0)
        yield from events


def _with_reason(event: ev.Event, note: str) -> ev.Event:
    return replace(event, note=note) if note and isinstance(event, ev.ResultRecorded) else event


HANDLERS: Handlers = {
    do.ReportGame: report_game,
    do.ReviseStandings: revise_standings,
    do.KeepStandings: keep_standings,
}


class Rulings(Regulations):
    keeps_one_result = True

    def decide(
        self, state: Tournament, command: do.AnyCommand, now: int, pair: rounds.Pair
    ) -> list[ev.Event]:
        if state.phase == "closed":
            if isinstance(command, do.ReviseStandings | do.KeepStandings | do.AnswerAppeal):
                return self.handlers[type(command)](state, command)
            if isinstance(command, do.LodgeAppeal):
                return conduct.lodge_appeal(replace(state, appeals_until=None), command, now)
        events = super().decide(state, command, now, pair)
        if isinstance(command, do.Reopen):
            return [*events, *_held_rulings_taken(fold(state, events, 0))]
        if isinstance(command, do.EnterResult):
            return [_with_reason(event, command.note) for event in events]
        return events

    def require_authority(self, state: Tournament, by: ev.Actor, command: do.AnyCommand) -> None:
        super().require_authority(state, by, command)
        if by == "player" and state.phase == "closed" and isinstance(command, do.LodgeAppeal):
            raise Refusal(
                "tournament_closed", "The tournament is closed. A late appeal goes to the organiser."
            )

    def report(self, log: reports.GameLog) -> Report | None:
        report, ruling = super().report(log), ruling_in_force(log.events.items())
        return replace(report, ruling=ruling.seq) if report and ruling else report
