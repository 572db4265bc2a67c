"""From a command to its events, or a refusal."""

from collections.abc import Callable
from typing import Any

from domain.refusal import Refusal
from domain.tournament import commands as do
from domain.tournament import conduct, entries, results, rounds
from domain.tournament.events import Actor, Event
from domain.tournament.pairing import propose
from domain.tournament.state import Tournament

_AFTER_THE_CLOSE = (do.Close, do.Reopen, do.ChangeSettings, do.Regroup, do.Announce, do.ReportGame)
_ALLOWED: dict[Actor, tuple[type[do.Command], ...]] = {
    "player": (do.Enter, do.CheckIn, do.Withdraw, do.ShareDevice, do.LodgeAppeal),
    "server": (do.ReportGame, do.StartRound, do.Close),
}
_HANDLERS: dict[type[do.Command], Callable[[Tournament, Any], list[Event]]] = {
    do.ChangeSettings: conduct.change_settings,
    do.Enter: entries.enter,
    do.Regroup: entries.regroup,
    do.CheckIn: entries.check_in,
    do.Withdraw: entries.withdraw,
    do.Return: entries.bring_back,
    do.Disqualify: entries.disqualify,
    do.SetPairing: rounds.set_pairing,
    do.ScheduleRound: rounds.schedule,
    do.SeatLatecomers: rounds.seat_latecomers,
    do.TakeBackRound: rounds.take_back,
    do.FinishAfter: rounds.finish_after,
    do.StopGames: rounds.stop_games,
    do.ShareDevice: rounds.share_device,
    do.UseCardboard: results.use_cardboard,
    do.AttachScoresheet: results.attach_scoresheet,
    do.EnterResult: results.enter_result,
    do.ReportGame: results.report_game,
    do.SettleBracket: results.settle_bracket,
    do.BreakTie: conduct.break_tie,
    do.Announce: conduct.announce,
    do.AnswerAppeal: conduct.answer_appeal,
}


def decide(state: Tournament, command: do.AnyCommand, now: int, pair: rounds.Pair = propose) -> list[Event]:
    """A command that asks for what is already so gives no events, which makes pressing twice harmless.

    `pair` lets a caller work out the proposal elsewhere, since that can take seconds.
    """
    if state.phase == "closed" and not isinstance(command, _AFTER_THE_CLOSE):
        raise Refusal("tournament_closed", "The tournament is closed.")
    match command:
        case do.StartRound():
            return rounds.start(state, command, pair)
        case do.Pause() | do.Resume():
            return rounds.set_pause(state, paused=isinstance(command, do.Pause))
        case do.LodgeAppeal():
            return conduct.lodge_appeal(state, command, now)
        case do.Close():
            return conduct.close(state, now)
        case do.Reopen():
            return conduct.reopen(state)
    events = _HANDLERS[type(command)](state, command)
    return events + conduct.after_late_change(state, events, now)


def require_authority(state: Tournament, by: Actor, command: do.AnyCommand) -> None:
    if by != "organiser" and not isinstance(command, _ALLOWED[by]):
        raise Refusal("forbidden", f"That command is the organiser's, and the {by} cannot give it.")
    if by == "player" and isinstance(command, do.Enter) and not state.settings.sign_up:
        raise Refusal("sign_up_closed", "This tournament takes no sign-ups now.")
