"""Results: from games, typed in, corrected or ruled on, and what they mean for a bracket."""

from msgspec import UNSET

from domain.refusal import Refusal
from domain.tournament import commands as do
from domain.tournament import events as ev
from domain.tournament.entries import review_forfeits
from domain.tournament.evolve import evolve
from domain.tournament.guards import contested_table
from domain.tournament.pairing import knockout
from domain.tournament.rounds import begin_tables, game_ids, walkover
from domain.tournament.state import Game, Outcome, Report, Table, Tournament


def _with_consequences(state: Tournament, recorded: ev.ResultRecorded) -> list[ev.Event]:
    players = state.table(recorded.round, recorded.table).players
    return [recorded, *review_forfeits(evolve(state, recorded, 0), players)]


def ranked(places: tuple[int, ...], absent: tuple[int, ...]) -> Outcome:
    """Places as G2 writes them (1, 1, 3), with the absent last."""
    keys = [(True, 0) if seat in absent else (False, place) for seat, place in enumerate(places, 1)]
    return Outcome(tuple(1 + sum(other < key for other in keys) for key in keys), tuple(sorted(set(absent))))


def enter_result(state: Tournament, command: do.EnterResult) -> list[ev.Event]:
    table = contested_table(state, command.round, command.table)
    outcome = typed_outcome(command, len(table.players))
    if table.result and table.result.outcome == outcome:
        return []
    return _with_consequences(state, ev.ResultRecorded(command.round, command.table, outcome, "organiser"))


def typed_outcome(command: do.EnterResult | do.Correction, seats: int) -> Outcome:
    absent = tuple(sorted(set(command.absent)))
    if any(number > seats for number in command.places + absent):
        raise Refusal("bad_result", f"This table has {seats} seats and places.")
    if command.void:
        if command.places or absent:
            raise Refusal("bad_result", "A void game has no places and no absent seats.")
        return Outcome()
    if not command.places and seats - len(absent) < 2:
        return walkover(seats, absent)
    if len(command.places) != seats:
        raise Refusal("bad_result", f"Give a place for each of the {seats} seats.")
    return ranked(command.places, absent)


def use_cardboard(state: Tournament, command: do.UseCardboard) -> list[ev.Event]:
    table = contested_table(state, command.round, command.table)
    if table.cardboard:
        return []
    if table.result:
        raise Refusal("table_finished", "This table has its result. Correct that instead.")
    return [ev.TableOnCardboard(command.round, command.table)]


def attach_scoresheet(state: Tournament, command: do.AttachScoresheet) -> list[ev.Event]:
    contested_table(state, command.round, command.table)
    return [ev.ScoresheetAttached(command.round, command.table, command.note)]


def report_game(state: Tournament, command: do.ReportGame) -> list[ev.Event]:
    """Pins the game's hash in the tournament's chain, and takes its result if that still counts."""
    game, report = state.games.get(command.game), command.report
    if game is None:
        raise Refusal("no_such_game", f"Game {command.game} is not of this tournament.")
    if report.outcome.places and len(report.outcome.places) != len(game.players):
        raise Refusal("bad_result", f"Game {game.id} has {len(game.players)} seats.")
    if game.report and game.report.seq >= report.seq:
        return []
    reported = ev.GameReported(game.id, report)
    table = state.table_for(game)
    if table is None or state.phase == "closed" or not _decides(state, table, game, report):
        return [reported]
    return [reported, *take_report(state, table, game, report)]


def take_report(state: Tournament, table: Table, game: Game, report: Report) -> list[ev.Event]:
    recorded = as_recorded(state, table, game, report)
    if _is_replayed(state, game, table, recorded.outcome):
        return [ev.GameOpened(game.round, game.table, next(game_ids(state)), game.players[::-1])]
    return _with_consequences(state, recorded)


def as_recorded(state: Tournament, table: Table, game: Game, report: Report) -> ev.ResultRecorded:
    outcome = in_other_seats(report.outcome, game, table)
    named = game.id if state.regulations.keeps_one_result else UNSET
    return ev.ResultRecorded(
        game.round, game.table, outcome, "ruling" if report.ruled else "game", game=named
    )


def _decides(state: Tournament, table: Table, game: Game, report: Report) -> bool:
    """A typed result outranks the game's own, and only a ruling that changes something outranks that."""
    if game.id == table.running_game:
        return True
    changed = report.outcome != game.report.outcome if game.report else report.ruled
    if not changed:
        return False
    return game.id == table.games[-1] or not knockout.is_drawn(report.outcome)


def in_other_seats(outcome: Outcome, game: Game, table: Table) -> Outcome:
    """From the game's order of seats to the table's, or back. A game that is played again swaps them."""
    if game.players == table.players:
        return outcome
    last = len(table.players) + 1
    return Outcome(outcome.places[::-1], tuple(sorted(last - seat for seat in outcome.absent)))


def _is_replayed(state: Tournament, game: Game, table: Table, outcome: Outcome) -> bool:
    """After a ruling too, for as long as the next round has not been seated."""
    return (
        game.round == len(state.rounds)
        and not table.stopped
        and state.format.plays_again(state, table, outcome)
    )


def settle_bracket(state: Tournament, command: do.SettleBracket) -> list[ev.Event]:
    asked = {(question.round, question.table): question for question in state.format.questions(state)}
    question = asked.get((command.round, command.table))
    if question is None:
        raise Refusal("no_bracket_question", "The bracket agrees with that table's result.")
    if command.choice == "keep":
        return [ev.BracketKept(command.round, command.table, passed_over=question.winner or 0)]
    later = knockout.next_table(state, command.round, state.table(command.round, command.table))
    staying = [player for player in later.players if player != question.advanced]
    arriving = [question.winner] if question.winner else []
    players = tuple(arriving + staying if command.table % 2 else staying + arriving)
    reseated = ev.TableReseated(command.round + 1, later.number, players)
    return [reseated, *begin_tables(state, reseated.round, [(later.number, players)])]
