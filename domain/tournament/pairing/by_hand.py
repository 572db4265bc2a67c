"""Tables that the organiser seats by hand."""

from collections import Counter
from collections.abc import Iterable

from domain.refusal import Refusal
from domain.tournament.pairing.history import History
from domain.tournament.state import Pairing, Tournament


def check(state: Tournament, tables: Pairing) -> None:
    if not tables:
        return
    seated = Counter(player for table in tables for player in table)
    if twice := [player for player, times in seated.items() if times > 1]:
        raise Refusal("seated_twice", f"Player {twice[0]} is seated twice.")
    state.format.check_by_hand(state, tables)


def check_free_tables(state: Tournament, tables: Pairing) -> None:
    """Where any of those who play the round may sit together."""
    active = set(state.active())
    if idle := [player for table in tables for player in table if player not in active]:
        raise Refusal("player_not_active", f"Player {idle[0]} is not playing the next round.")
    largest = _largest_table(state)
    if any(not 1 <= len(table) <= largest for table in tables):
        raise Refusal("bad_table_size", f"A table seats 2 to {largest} players, or one for a bye.")
    if sum(len(table) == 1 for table in tables) > 1:
        raise Refusal("too_many_byes", "Only one player can have a bye.")


def _largest_table(state: Tournament) -> int:
    return 2 if state.settings.table_size == 2 else 4


def fits(state: Tournament, tables: Pairing) -> bool:
    """Whether the format lets the organiser set these tables."""
    try:
        check(state, tables)
    except Refusal:
        return False
    return bool(tables)


def still_possible(state: Tournament, history: History) -> Pairing:
    """The Swiss tables set by hand that outlive the entries and withdrawals since. The rest get paired."""
    active = set(state.active())
    whole = tuple(
        each for each in state.draft if active.issuperset(each) and len(each) <= _largest_table(state)
    )
    left = active.difference(*whole)
    pairs = state.settings.table_size == 2
    if not (len(left) % 2 if pairs else len(left) == 1):
        return whole
    # Someone would be left alone, so one table opens up: a bye's if there is one.
    opened: tuple[int, ...] | None = next((table for table in whole if len(table) == 1), None)
    if opened is None and whole:
        opened = _table_with_fairer_bye(history, whole, left) if pairs else whole[-1]
    return tuple(table for table in whole if table != opened)


def _table_with_fairer_bye(history: History, tables: Pairing, left: set[int]) -> tuple[int, ...] | None:
    def objections(players: Iterable[int]) -> tuple[int, int]:
        return min((history.byes[each], history.objections_to_bye(each)) for each in players)

    fairest = min(reversed(tables), key=objections)
    return fairest if objections(fairest) < objections(left) else None
