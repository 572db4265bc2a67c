"""The settings, appeals, ties and the close."""

from msgspec import UNSET

from domain.box import FIRST_RULESET
from domain.limits import APPEALS_PER_PLAYER, MOST_MESSAGES
from domain.refusal import Refusal
from domain.rulesets import current_ruleset
from domain.tournament import commands as do
from domain.tournament import events as ev
from domain.tournament.guards import known_player, known_round, require_no_games
from domain.tournament.lots import by_lot
from domain.tournament.schedule import require_settled
from domain.tournament.settings import HOUSEKEEPING, STRUCTURE, Settings, changed_fields
from domain.tournament.state import Decider, Section, Tournament
from domain.tournament.versions import FIRST_VERSION, current_regulations, regulations_of


def create(
    id: str,
    seed: str,
    seed_chosen: bool,
    settings: Settings,
    regulations: int | None = None,
    ruleset: str | None = None,
    section: Section | None = None,
) -> ev.TournamentCreated:
    """Under the current regulations and ruleset, unless others are named. It keeps both for good."""
    version = current_regulations().version if regulations is None else regulations
    ruleset = ruleset or current_ruleset().name
    created = ev.TournamentCreated(
        ev.FORMAT,
        id,
        seed,
        seed_chosen,
        settings,
        regulations=UNSET if version == FIRST_VERSION else version,
        ruleset=UNSET if ruleset == FIRST_RULESET else ruleset,
        section=section or UNSET,
    )
    regulations_of(version).check_creation(created)
    return created


def change_settings(state: Tournament, command: do.ChangeSettings) -> list[ev.Event]:
    new = command.settings
    state.regulations.check_settings(new, state.ruleset)
    changed = changed_fields(state.settings, new)
    if "preset" in changed:
        raise Refusal("preset_fixed", "The preset is chosen when the tournament is made.")
    if state.frozen and changed - HOUSEKEEPING:
        raise Refusal("regulations_frozen", "The regulations can no longer be changed.")
    if state.rounds and changed & STRUCTURE:
        raise Refusal("format_fixed", "Round 1 fixed the format, the size of tables and the seeding.")
    if "rounds" in state.format.settings and new.rounds < len(state.rounds):
        raise Refusal("round_started", f"Round {len(state.rounds)} has already started.")
    events: list[ev.Event] = [ev.SettingsChanged(new)] if changed else []
    if "check_in" in changed and not new.check_in and (state.format.open_field or not state.rounds):
        events += [ev.PlayerCheckedIn(each.number) for each in state.players if each.status == "expected"]
    return events


def announce(state: Tournament, command: do.Announce) -> list[ev.Event]:
    if len(state.messages) >= MOST_MESSAGES:
        raise Refusal("too_many_messages", f"A tournament takes at most {MOST_MESSAGES} messages.")
    return [ev.Announced(command.note)]


def break_tie(state: Tournament, command: do.BreakTie) -> list[ev.Event]:
    players = [known_player(state, number).number for number in command.players]
    if len(players) < 2 or len(set(players)) < len(players):
        raise Refusal("not_level", "Name each of the players who share the place once.")
    require_no_games(state)
    order = by_lot(state.seed, "tie", players) if command.method == "lot" else players
    decider = Decider(command.method, tuple(order))
    return [] if state.deciders[-1:] == (decider,) else [ev.TieBroken(decider)]


def lodge_appeal(state: Tournament, command: do.LodgeAppeal, now: int) -> list[ev.Event]:
    player = known_player(state, command.player).number
    known_round(state, command.round)
    if state.appeals_until is not None and now >= state.appeals_until:
        raise Refusal("appeals_over", "The time for appeals has passed.")
    own = [appeal for appeal in state.appeals if appeal.player == player]
    if any(appeal.round == command.round and appeal.answer is None for appeal in own):
        raise Refusal("appeal_pending", "This player's appeal about that round is waiting for its answer.")
    if len(own) >= APPEALS_PER_PLAYER:
        raise Refusal("too_many_appeals", f"A player may appeal {APPEALS_PER_PLAYER} times.")
    return [ev.AppealLodged(len(state.appeals) + 1, player, command.round, command.note)]


def answer_appeal(state: Tournament, command: do.AnswerAppeal) -> list[ev.Event]:
    if command.appeal > len(state.appeals):
        raise Refusal("no_such_appeal", f"There is no appeal {command.appeal}.")
    return [ev.AppealAnswered(command.appeal, command.note)]


def close(state: Tournament, now: int) -> list[ev.Event]:
    if state.phase == "closed":
        return []
    require_settled(state)
    if state.phase == "playing" and state.settings.appeal_seconds:
        return [appeal_window(state, now)]
    if state.appeals_until is not None and now < state.appeals_until:
        raise Refusal("appeals_window", "The standings become final when the time for appeals has passed.")
    return [ev.TournamentClosed()]


def appeal_window(state: Tournament, now: int) -> ev.AppealsOpened:
    return ev.AppealsOpened(until=now + 1000 * state.settings.appeal_seconds)


def after_late_change(state: Tournament, events: list[ev.Event], now: int) -> list[ev.Event]:
    """Whoever loses by a change made during the appeals has a whole window to appeal against it."""
    if state.phase != "appeals":
        return []
    if any(isinstance(event, ev.GameOpened | ev.TableOnCardboard) for event in events):
        return [ev.TournamentReopened()]
    moves_places = ev.ResultRecorded | ev.PlayerDisqualified | ev.PlayerReturned | ev.HalfPointSet
    return [appeal_window(state, now)] if any(isinstance(event, moves_places) for event in events) else []


def reopen(state: Tournament) -> list[ev.Event]:
    if state.phase in ("registration", "playing"):
        return []
    if state.settings.is_prize:
        raise Refusal("standings_final", "A prize event cannot be opened again.")
    return [ev.TournamentReopened(), ev.Held()]
