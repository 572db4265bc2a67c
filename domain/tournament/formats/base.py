"""What a format must say, and what it may leave as it is."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from domain.refusal import Refusal
from domain.tournament.pairing import Proposal
from domain.tournament.pairing.knockout import BracketQuestion
from domain.tournament.scoring import win_points
from domain.tournament.settings import TieBreak
from domain.tournament.state import Outcome, Pairing, Table, Tournament


class TournamentFormat(ABC):
    """Pairs, schedules and ranks. Nothing else asks which format a tournament has."""

    # Stored in the settings, so it never changes.
    name: str
    # For the pages, in English. The Russian is in ru.po.
    title: str
    summary: str
    ranking_note = ""
    absence_notes: tuple[str, ...] = ()
    tie_breaks: tuple[TieBreak, ...] = ()
    # The form does not offer these.
    pointless_tie_breaks: tuple[TieBreak, ...] = ()
    # Those of FORMAT_SETTINGS that mean something here. The form hides the others.
    settings: tuple[str, ...] = ()
    # Each round is paired among whoever is there. Otherwise round 1 fixes who plays.
    open_field = True
    # Someone can be entered after round 1, if `has_room` agrees.
    late_entry = True
    # Tables 1 and 2 feed table 1 of the next round, and so on. The pages draw that for a crosstable.
    has_bracket = False
    # For the tie-breaks, a forfeit counts as a game and no other unplayed round counts at all.
    forfeits_are_games = False
    # A large field's pairing can take seconds, so a server must work it out aside.
    slow_to_pair = False

    @abstractmethod
    def planned_rounds(self, state: Tournament) -> int: ...

    @abstractmethod
    def propose(self, state: Tournament) -> Proposal:
        """The next round's tables, with those set by hand. The same state must give the same ones."""

    @abstractmethod
    def check_by_hand(self, state: Tournament, tables: Pairing) -> None:
        """Refuses tables that the organiser may not set for the next round."""

    def require_field(self, state: Tournament) -> None:
        """Refuses to pair too few players, or too many."""
        if len(state.active()) < 2:
            raise Refusal("too_few_players", "A round needs two players who have checked in.")

    def has_room(self, state: Tournament, newcomers: set[int]) -> bool:
        """Whether these players, who had no seat in round 1, can still join."""
        return self.open_field

    def bye_points(self, state: Tournament) -> float:
        win = win_points(state.settings)
        return win if state.settings.bye_counts_as == "win" else win / 2

    def merit(self, state: Tournament, player: int, points: float) -> float:
        """What ranks players before any tie-break. The higher is the better."""
        return points

    def left_out(self, state: Tournament) -> set[int]:
        """Those who get no place, and whose games count for nobody."""
        return set()

    def went_out_absent(self, state: Tournament, player: int) -> bool:
        """Whether not coming to a game ended this player's event. Such a player is no champion."""
        return False

    def absent_finalists(self, state: Tournament) -> set[int]:
        """The players of a final to which neither came."""
        return set()

    def plays_again(self, state: Tournament, table: Table, outcome: Outcome) -> bool:
        """Whether this outcome of a game calls for another at the same table."""
        return False

    def advances(self, state: Tournament, round: int, table: Table) -> int | None:
        """Who goes on from this table, where not everyone does."""
        return None

    def is_eliminated(self, state: Tournament, player: int) -> bool:
        return False

    def questions(self, state: Tournament) -> Iterator[BracketQuestion]:
        """Nothing starts or closes until the organiser has answered these."""
        return iter(())


class FixedFormat(TournamentFormat):
    """Round 1 fixes the field. Whoever leaves keeps their seats, and forfeits."""

    open_field = False
    late_entry = False

    @abstractmethod
    def round_count(self, players: int) -> int: ...

    @abstractmethod
    def pair(self, state: Tournament) -> Pairing:
        """The next round's tables, were none set by hand."""

    def planned_rounds(self, state: Tournament) -> int:
        return self.round_count(len(state.rounds[0].seating if state.rounds else state.active()))

    def propose(self, state: Tournament) -> Proposal:
        by_hand = bool(state.draft) and self.fits(state, state.draft)
        return Proposal(len(state.rounds) + 1, state.draft if by_hand else self.pair(state), by_hand, ())

    def check_by_hand(self, state: Tournament, tables: Pairing) -> None:
        if not self.fits(state, tables):
            raise Refusal(
                "pairing_fixed",
                "In this format round 1 may seat its players in any way at tables of the same sizes, "
                "and a later round may only swap the seats at a table.",
            )

    def fits(self, state: Tournament, tables: Pairing) -> bool:
        """Whether these tables keep the schedule or the bracket whole."""
        planned = self.pair(state)
        if state.rounds:
            return [sorted(table) for table in tables] == [sorted(table) for table in planned]
        seated = sorted(player for table in tables for player in table)
        return seated == state.active() and sorted(map(len, tables)) == sorted(map(len, planned))

    def require_field(self, state: Tournament) -> None:
        if not state.rounds:
            super().require_field(state)
