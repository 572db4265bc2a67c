"""Seating, starting, stopping and taking back rounds."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count

from domain.refusal import Refusal
from domain.tournament import commands as do
from domain.tournament import events as ev
from domain.tournament.entries import review_forfeits
from domain.tournament.evolve import fold
from domain.tournament.guards import contested_table, known_round, require_play
from domain.tournament.pairing import Proposal, by_hand
from domain.tournament.schedule import last_round, require_next_round
from domain.tournament.state import Outcome, Tournament

Pair = Callable[[Tournament], Proposal]


def _require_next(state: Tournament, round: int) -> None:
    if round != len(state.rounds) + 1:
        raise Refusal("not_next_round", f"The next round is {len(state.rounds) + 1}, not {round}.")


def set_pairing(state: Tournament, command: do.SetPairing) -> list[ev.Event]:
    _require_next(state, command.round)
    require_next_round(state)
    by_hand.check(state, command.tables)
    return [] if command.tables == state.draft else [ev.PairingSet(command.tables)]


def schedule(state: Tournament, command: do.ScheduleRound) -> list[ev.Event]:
    require_play(state)
    _require_next(state, command.round)
    if command.round > last_round(state):
        raise Refusal("no_more_rounds", "The last round has started.")
    return [] if command.at == state.scheduled else [ev.RoundScheduled(command.at)]


def require_start(state: Tournament, round: int) -> None:
    _require_next(state, round)
    require_next_round(state)
    if state.paused:
        raise Refusal("paused", "The tournament is paused.")


def start(state: Tournament, command: do.StartRound, pair: Pair) -> list[ev.Event]:
    if command.round <= len(state.rounds):
        return []
    require_start(state, command.round)
    proposal = pair(state)
    if not command.accept_repeats and _has_unasked_repeat(state, proposal):
        raise Refusal("no_clean_pairing", "Every pairing found repeats a game or a bye. Accept the best one.")
    started = ev.RoundStarted(command.round, proposal.tables, proposal.by_hand, proposal.flaws)
    return [started, *begin_tables(state, command.round, enumerate(proposal.tables, 1))]


def _has_unasked_repeat(state: Tournament, proposal: Proposal) -> bool:
    """A repeat at a table that the organiser set is their own choice."""
    kept = set(state.draft).intersection(proposal.tables)
    chosen = {player for table in kept for player in table}
    return any(flaw.players[0] not in chosen for flaw in proposal.repeats)


def game_ids(state: Tournament) -> Iterator[str]:
    return (f"{state.id}-{number}" for number in count(len(state.games) + 1))


def begin_tables(
    state: Tournament, round: int, tables: Iterable[tuple[int, tuple[int, ...]]]
) -> Iterator[ev.Event]:
    """A schedule or a bracket keeps seats for those who have left; they forfeit at once."""
    ids = game_ids(state)
    for number, players in tables:
        absent = tuple(seat for seat, each in enumerate(players, 1) if state.player(each).status != "active")
        if absent or len(players) < 2:
            yield ev.ResultRecorded(round, number, walkover(len(players), absent), "pairing")
        elif state.settings.cardboard:
            yield ev.TableOnCardboard(round, number)
        else:
            yield ev.GameOpened(round, number, next(ids), players)


def walkover(seats: int, absent: tuple[int, ...]) -> Outcome:
    last = seats - len(absent) + 1
    return Outcome(tuple(last if seat in absent else 1 for seat in range(1, seats + 1)), absent)


def idle_players(state: Tournament) -> list[int]:
    """Those who could still be given a game in this round: the bye first, then the latecomers."""
    if state.settings.is_prize or not state.format.open_field or not state.rounds:
        return []
    round = state.rounds[-1]
    if round.finished or state.held:
        return []
    resting = [table.players[0] for table in round.tables if len(table.players) == 1]
    late = [player.number for player in state.players if player.number not in round.seating]
    return [each for each in resting + late if state.player(each).status == "active"]


def seat_latecomers(state: Tournament, command: do.SeatLatecomers) -> list[ev.Event]:
    round, players = known_round(state, command.round), command.players
    tables = [table for player in players if (table := round.table_of(player))]
    if tables and tables[0].players == players:
        return []
    if command.round < len(state.rounds) or len(set(players).intersection(idle_players(state))) < 2:
        raise Refusal("not_idle", "This takes two players without a game, in a lesson's running Swiss round.")
    number = tables[0].number if tables else len(round.tables) + 1
    reseated = ev.TableReseated(round.number, number, players)
    return [reseated, *begin_tables(state, round.number, [(number, players)])]


def take_back(state: Tournament, command: do.TakeBackRound) -> list[ev.Event]:
    require_play(state)
    if command.round > len(state.rounds):
        return []
    if command.round < len(state.rounds):
        raise Refusal("not_last_round", f"Take back round {len(state.rounds)} first.")
    events: list[ev.Event] = [ev.RoundTakenBack(command.round), ev.Held()]
    return events + review_forfeits(fold(state, events, 0), state.rounds[-1].seating)


def finish_after(state: Tournament, command: do.FinishAfter) -> list[ev.Event]:
    require_play(state)
    if state.frozen and command.round != state.finish_after:
        raise Refusal("regulations_frozen", "The number of rounds can no longer be changed.")
    if command.round is not None and command.round < len(state.rounds):
        raise Refusal("round_started", f"Round {len(state.rounds)} has already started.")
    return [] if command.round == state.finish_after else [ev.LastRoundSet(command.round)]


def set_pause(state: Tournament, paused: bool) -> list[ev.Event]:
    require_play(state)
    return [] if paused == state.paused else [ev.PauseSet(paused)]


def stop_games(state: Tournament, command: do.StopGames) -> list[ev.Event]:
    require_play(state)
    tables = known_round(state, command.round).tables
    if command.table is not None:
        tables = (contested_table(state, command.round, command.table),)
    running = [table.number for table in tables if table.running_game and not table.stopped]
    events: list[ev.Event] = [ev.TableStopped(command.round, number) for number in running]
    # When the bell has rung, the next round must not start by itself.
    holds = command.table is None and (not state.held or state.scheduled is not None)
    return [*events, ev.Held()] if holds else events


def share_device(state: Tournament, command: do.ShareDevice) -> list[ev.Event]:
    """It takes two cards, so that nobody lengthens a table's clock alone."""
    both = {command.player, command.host}
    for round, table in state.tables_of(command.player):
        if not table.running_game:
            continue
        if len(both.intersection(table.players)) < 2:
            raise Refusal("not_your_opponent", "Only two players at one table can share a phone.")
        shared = ev.DeviceShared(round.number, table.number, command.player, command.host)
        return [] if both.issubset(table.sharing) else [shared]
    raise Refusal("no_game_now", "This player has no game now. Sign in once the round has started.")
