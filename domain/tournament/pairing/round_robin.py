"""Everyone meets everyone, by the Berger tables."""

from domain.tournament.lots import by_seeding
from domain.tournament.state import Pairing, Tournament


def berger_round(size: int, round: int) -> list[tuple[int, int]]:
    """One round of the table for an even `size`: pairs of numbers in board order, the first seat first."""
    circle = size - 1
    pivot = (round - 1) * size // 2 % circle
    top = (pivot + 1, size) if round % 2 else (size, pivot + 1)
    others = [((pivot + step) % circle + 1, (pivot - step) % circle + 1) for step in range(1, size // 2)]
    return [top, *others]


def round_count(players: int) -> int:
    return max(1, players + players % 2 - 1)


def pair(state: Tournament) -> Pairing:
    numbers = _numbers(state)
    boards = berger_round(len(numbers) + len(numbers) % 2, len(state.rounds) + 1)
    tables = [tuple(numbers[number] for number in board if number in numbers) for board in boards]
    return tuple(sorted(tables, key=len, reverse=True))


def _numbers(state: Tournament) -> dict[int, int]:
    """Who holds each number of the table. Round 1 settles that, even when it was seated by hand."""
    if not state.rounds:
        return dict(enumerate(by_seeding(state, state.active()), 1))
    first = state.rounds[0]
    size = 2 * len(first.tables)
    # The player who rests meets the free last number, which is on the top board.
    boards = sorted((table.players for table in first.tables), key=len)
    numbers: dict[int, int] = {}
    for board, players in zip(berger_round(size, 1), boards, strict=True):
        numbers |= zip(board, players, strict=False)
    if size not in numbers and (late := latecomers(state)):
        numbers[size] = late[0]
    return numbers


def latecomers(state: Tournament) -> list[int]:
    candidates = dict.fromkeys([*state.rounds[-1].seating, *state.active()])
    return [player for player in candidates if player not in state.rounds[0].seating]
