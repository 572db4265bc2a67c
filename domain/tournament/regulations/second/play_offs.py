"""The best go on to a play-off, which is played as further rounds of the same tournament."""

from msgspec.structs import replace

from domain.refusal import Refusal
from domain.tournament import commands as do
from domain.tournament import events as ev
from domain.tournament import rounds
from domain.tournament.conduct import after_late_change
from domain.tournament.evolve import fold
from domain.tournament.formats.base import TournamentFormat
from domain.tournament.formats.play_off import FINAL, THIRD_PLACE, PlayOffFormat
from domain.tournament.guards import require_no_games, require_play
from domain.tournament.ranking.order import Ranking
from domain.tournament.ranking.play_off import PlayOffRanking, qualifiers
from domain.tournament.ranking.scores import Score, scores_of
from domain.tournament.regulations.first import Handlers, Regulations
from domain.tournament.settings import Settings, changed_fields
from domain.tournament.state import Tournament

SEMI_FINALISTS = 4

_FORMAT = PlayOffFormat()


def start_play_off(state: Tournament, command: do.StartPlayOff) -> list[ev.Event]:
    require_play(state)
    _require_standings(state.before_play_off.format)
    if not state.rounds:
        raise Refusal("no_standings_yet", "A play-off is seeded from the standings, so play a round first.")
    _require_unplayed(state)
    require_no_games(state)
    found = qualifiers(state, command.top)
    if found.tied:
        raise Refusal("tie_at_the_cut", "Players share the last place that goes on. Break that tie first.")
    if len(found.seeds) < 2:
        raise Refusal("too_few_players", "A play-off needs two players who have a place and have not left.")
    third_place = command.third_place and len(found.seeds) >= SEMI_FINALISTS
    if state.play_off and (state.play_off.seeds, state.play_off.third_place) == (found.seeds, third_place):
        return []
    cancelled = [ev.PlayOffCancelled()] if state.play_off else []
    # The break after the last round may be long over, so the first round waits for the organiser.
    return [*cancelled, ev.PlayOffSeeded(found.seeds, found.passed_over, third_place), ev.Held()]


def cancel_play_off(state: Tournament, command: do.CancelPlayOff) -> list[ev.Event]:
    require_play(state)
    _require_unplayed(state)
    return [ev.PlayOffCancelled(), ev.Held()] if state.play_off else []


def _require_standings(format: TournamentFormat) -> None:
    if format.has_bracket:
        raise Refusal("already_a_knockout", "A play-off follows a Swiss or a round robin.")


def _require_unplayed(state: Tournament) -> None:
    if state.play_off and len(state.rounds) > state.play_off.after:
        raise Refusal("play_off_begun", "The play-off has begun. Take its rounds back first.")


def _require_first_stage_kept(state: Tournament, command: do.AnyCommand) -> None:
    takes_back = isinstance(command, do.TakeBackRound) and command.round <= state.bracket_start
    changed = (
        changed_fields(state.settings, command.settings) if isinstance(command, do.ChangeSettings) else ()
    )
    if takes_back or "rounds" in changed:
        raise Refusal("play_off_seeded", "The play-off was seeded from these rounds. Cancel it first.")


def _third_place_seated_again(state: Tournament) -> list[ev.Event]:
    """Its table follows the semi-finals, once the organiser has said who plays the final."""
    round = _FORMAT.last_round(state)
    if round is None or not state.rounds[-2].finished or any(_FORMAT.questions(state)):
        return []
    players = _FORMAT.for_third_place(state, state.table(round.number, FINAL).players)
    if set(players) == set(state.table(round.number, THIRD_PLACE).players):
        return []
    reseated = ev.TableReseated(round.number, THIRD_PLACE, players)
    return [reseated, *rounds.begin_tables(state, round.number, [(THIRD_PLACE, players)])]


HANDLERS: Handlers = {do.StartPlayOff: start_play_off, do.CancelPlayOff: cancel_play_off}


class PlayOffs(Regulations):
    has_championships = True

    def format_of(self, state: Tournament) -> TournamentFormat:
        return _FORMAT if state.play_off else super().format_of(state)

    def check_settings(self, settings: Settings, ruleset: str) -> None:
        super().check_settings(settings, ruleset)
        if settings.play_off:
            _require_standings(self.format(settings.format))

    def decide(
        self, state: Tournament, command: do.AnyCommand, now: int, pair: rounds.Pair
    ) -> list[ev.Event]:
        if state.play_off is None or state.phase == "closed":
            return super().decide(state, command, now, pair)
        _require_first_stage_kept(state, command)
        events = super().decide(state, command, now, pair)
        if not (events and state.play_off.third_place and _FORMAT.last_round(state)):
            return events
        after = fold(state, events, now)
        reseated = _third_place_seated_again(after) if after.phase != "closed" else []
        return [*events, *reseated, *after_late_change(after, reseated, now)]

    def scores(self, state: Tournament, player: int) -> list[Score]:
        if state.play_off is None:
            return super().scores(state, player)
        later = scores_of(state, player)[state.play_off.after :]
        return super().scores(state.before_play_off, player) + [
            replace(each, play_off=True) for each in later
        ]

    def ranking(self, state: Tournament) -> Ranking:
        return PlayOffRanking(state) if state.play_off else super().ranking(state)
