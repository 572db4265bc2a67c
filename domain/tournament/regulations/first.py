"""Version 1 of the regulations. Its methods are what a later version can override."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from domain.box import FIRST_RULESET
from domain.refusal import Refusal
from domain.rulesets import ruleset_named
from domain.scenario import Scenario
from domain.scenario_check import check_scenario
from domain.tournament import commands as do
from domain.tournament import conduct, entries, reports, results, rounds, schedule
from domain.tournament.events import Actor, Event, TournamentCreated
from domain.tournament.formats import FORMATS
from domain.tournament.formats.base import TournamentFormat
from domain.tournament.games import scenario_for
from domain.tournament.guards import require_no_games, require_play
from domain.tournament.ranking.order import Ranking
from domain.tournament.ranking.scores import Score, scores_of
from domain.tournament.settings import Settings
from domain.tournament.state import Game, Player, Report, Tournament
from domain.tournament.versions import FIRST_VERSION

Handlers = Mapping[type[do.Command], Callable[[Tournament, Any], list[Event]]]

_AFTER_THE_CLOSE = (do.Close, do.Reopen, do.ChangeSettings, do.Regroup, do.Announce, do.ReportGame)
_DECIDED_APART = (do.StartRound, do.Pause, do.Resume, do.LodgeAppeal, do.Close, do.Reopen)
_ALLOWED: dict[Actor, tuple[type[do.Command], ...]] = {
    "player": (do.Enter, do.CheckIn, do.Withdraw, do.ShareDevice, do.LodgeAppeal),
    "server": (do.ReportGame, do.StartRound, do.Close),
}
_HANDLERS: Handlers = {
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


class Regulations:
    version = FIRST_VERSION
    formats: Mapping[str, TournamentFormat] = FORMATS
    handlers = _HANDLERS
    # Every ruling is taken, or held for the organiser, and every typed result is noted in its game.
    keeps_one_result = False
    # Whether leaving a cardboard table records the loss. Otherwise the organiser types it in.
    resigns_on_cardboard = False
    # The commands of each kind of staff. Without them, an event has no staff.
    staff_commands: Mapping[str, tuple[type[do.Command], ...]] = {}
    # Whether a tournament can be a section, and can end in a play-off.
    has_championships = False

    def format(self, name: str) -> TournamentFormat:
        if format := self.formats.get(name):
            return format
        raise Refusal("unknown_format", f"The format {name!r} is not one of {', '.join(self.formats)}.")

    def format_of(self, state: Tournament) -> TournamentFormat:
        return self.format(state.settings.format)

    def check_creation(self, created: TournamentCreated) -> None:
        if created.section and not self.has_championships:
            raise Refusal("not_in_regulations", "These regulations have no sections.")
        self.check_settings(created.settings, created.ruleset or FIRST_RULESET)
        if created.seed_chosen and created.settings.is_prize:
            raise Refusal("seed_not_allowed", "The server draws the seed of a prize event.")

    def check_settings(self, settings: Settings, ruleset: str) -> None:
        format = self.format(settings.format)
        scenario = self.scenario(settings, [Player(1, "A"), Player(2, "B")])
        check_scenario(scenario, ruleset_named(ruleset).box.changed(scenario.box), ruleset)
        if settings.table_size > 2 and "table_size" not in format.settings:
            raise Refusal("tables_need_swiss", "Only a Swiss is played at tables of three or four.")
        if settings.play_off and not self.has_championships:
            raise Refusal(
                "not_in_regulations", "The regulations that this tournament began under have no play-off."
            )
        if len(set(settings.tie_breaks)) < len(settings.tie_breaks):
            raise Refusal("tie_break_twice", "A tie-break is listed twice.")

    def require_authority(self, state: Tournament, by: Actor, command: do.AnyCommand) -> None:
        if by != "organiser" and not isinstance(command, _ALLOWED.get(by, ())):
            raise Refusal("forbidden", f"That command is the organiser's, and the {by} cannot give it.")
        if by == "player" and isinstance(command, do.Enter) and not state.settings.sign_up:
            raise Refusal("sign_up_closed", "This tournament takes no sign-ups now.")

    def decide(self, state: Tournament, command: do.AnyCommand, now: int, pair: rounds.Pair) -> list[Event]:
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
        handler = self.handlers.get(type(command))
        if handler is None:
            raise Refusal(
                "not_in_regulations", "The regulations that this tournament began under lack that command."
            )
        events = handler(state, command)
        return events + conduct.after_late_change(state, events, now)

    def has_command(self, kind: type[do.Command]) -> bool:
        return kind in self.handlers or kind in _DECIDED_APART

    def is_removed(self, state: Tournament, player: Player) -> bool:
        """Whether this entry is left out of the count, the standings and everything printed."""
        return False

    def require_next_round(self, state: Tournament) -> None:
        require_play(state)
        if len(state.rounds) >= schedule.last_round(state):
            raise Refusal("no_more_rounds", "The last round has started.")
        require_no_games(state)
        schedule.require_bracket_settled(state)
        state.format.require_field(state)

    def require_settled(self, state: Tournament) -> None:
        require_no_games(state)
        schedule.require_bracket_settled(state)
        if state.phase != "appeals":
            return
        if any(appeal.answer is None for appeal in state.appeals):
            raise Refusal("appeals_open", "An appeal is still waiting for its answer.")
        if flagged := schedule.flagged_games(state):
            raise Refusal("disputes_open", f"A dispute in game {flagged[0]} is still waiting for its ruling.")

    def scenario(self, settings: Settings, players: Iterable[Player]) -> Scenario:
        return scenario_for(settings, players)

    def scenario_at_table(self, state: Tournament, game: Game) -> Scenario:
        return self.scenario(game.settings, map(state.player, game.players))

    def report(self, log: reports.GameLog) -> Report | None:
        return reports.report(log)

    def scores(self, state: Tournament, player: int) -> list[Score]:
        """The player's line of the crosstable."""
        return scores_of(state, player)

    def ranking(self, state: Tournament) -> Ranking:
        return Ranking(state)
