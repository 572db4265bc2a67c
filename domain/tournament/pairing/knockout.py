"""The bracket. Tables 1 and 2 feed table 1 of the next round, 3 and 4 feed table 2, and so on."""

from collections.abc import Iterator

from domain.tournament.lots import by_lot, by_seeding
from domain.tournament.state import Outcome, Pairing, Table, Tournament
from domain.value import Value


class BracketQuestion(Value, frozen=True):
    """A table's winner changed after the next round was seated, so the organiser must choose."""

    round: int
    table: int
    winner: int | None
    advanced: int | None


def round_count(players: int) -> int:
    return max(1, (players - 1).bit_length())


def bracket(size: int) -> list[int]:
    """Seeds in bracket order, so that the best meet last: 1, 8, 4, 5, 2, 7, 3, 6."""
    if size == 1:
        return [1]
    return [each for seed in bracket(size // 2) for each in (seed, size + 1 - seed)]


def pair(state: Tournament) -> Pairing:
    if len(state.rounds) > state.bracket_start:
        last = state.rounds[-1]
        slots = [state.format.advances(state, last.number, table) for table in last.tables]
    else:
        field = state.play_off.seeds if state.play_off else state.active()
        seeds = dict(enumerate(by_seeding(state, field), 1))
        slots = [seeds.get(seed) for seed in bracket(2 ** round_count(len(seeds)))]
    return tuple(tuple(filter(None, slots[index : index + 2])) for index in range(0, len(slots), 2))


def is_drawn(outcome: Outcome) -> bool:
    return outcome.void or (not outcome.absent and len(set(outcome.places)) == 1)


def winner(state: Tournament, round: int, table: Table) -> int | None:
    """Nobody goes on from a table where nobody came."""
    if table.result is None:
        return None
    present = [player for player in table.players if not table.was_absent(player)]
    if len(present) < 2:
        return present[0] if present else None
    if not is_drawn(table.result.outcome):
        first, second = table.result.outcome.places
        return table.players[0 if first < second else 1]
    if state.settings.drawn_game == "lot":
        return by_lot(state.seed, f"draw/{round}", present)[0]
    return by_seeding(state, present)[0]


def is_eliminated(state: Tournament, player: int) -> bool:
    return state.format.is_eliminated(state, player)


def next_table(state: Tournament, round: int, table: Table) -> Table:
    return state.table(round + 1, (table.number + 1) // 2)


def questions(state: Tournament) -> Iterator[BracketQuestion]:
    return state.format.questions(state)


def seated_for(state: Tournament, round: int, table: Table) -> int | None:
    """Who stands in the next round for this table's part of the bracket."""
    for player in next_table(state, round, table).players:
        first_table = state.rounds[state.bracket_start].seating[player]
        if (first_table - 1) // 2 ** (round - state.bracket_start - 1) + 1 == table.number:
            return player
    return None
