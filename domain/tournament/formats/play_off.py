"""The knockout that the best of a Swiss or a round robin go on to, in the same tournament."""

from typing import Literal

from domain.messages import N_
from domain.tournament.formats.second import SecondKnockout
from domain.tournament.pairing import knockout
from domain.tournament.pairing.second import SecondHistory
from domain.tournament.state import Outcome, Pairing, PlayOff, Round, Table, Tournament

# The tables of the last round.
FINAL, THIRD_PLACE = 1, 2

Stage = Literal["play_off", "quarter_final", "semi_final", "third_place", "final"]
_BY_ROUNDS_LEFT: dict[int, Stage] = {0: "final", 1: "semi_final", 2: "quarter_final"}


def play_off_of(state: Tournament) -> PlayOff:
    assert state.play_off, "only a tournament with a play-off has this format"
    return state.play_off


def stage_of(state: Tournament, round: int, table: int) -> Stage | None:
    """What is played for at a table of the play-off. None at any other."""
    if state.play_off is None or round <= state.play_off.after:
        return None
    left = state.format.planned_rounds(state) - round
    return "third_place" if (left, table) == (0, THIRD_PLACE) else _BY_ROUNDS_LEFT.get(left, "play_off")


def named_rounds(state: Tournament, player: int | None = None) -> dict[int, Stage]:
    """The play-off's last three rounds, begun or not. A player's own table may be for third place."""
    if state.play_off is None:
        return {}
    own = {round.number: table.number for round, table in state.tables_of(player)} if player else {}
    rounds = range(state.play_off.after + 1, state.format.planned_rounds(state) + 1)[-len(_BY_ROUNDS_LEFT) :]
    return {round: stage for round in rounds if (stage := stage_of(state, round, own.get(round, FINAL)))}


class PlayOffFormat(SecondKnockout):
    """Takes over from the format of the settings once the play-off is seeded, so it is not in FORMATS."""

    name = "play_off"
    title = N_("Play-off")
    ranking_note = N_(
        "Those who went on rank above the rest, by the round reached and then by the earlier standings. "
        "Games of the play-off add no points."
    )
    absence_notes = SecondKnockout.absence_notes[1:]

    def planned_rounds(self, state: Tournament) -> int:
        return state.bracket_start + self.round_count(len(play_off_of(state).seeds))

    def pair(self, state: Tournament) -> Pairing:
        tables = super().pair(state)
        if play_off_of(state).third_place and len(tables) == 1:
            return (*tables, self.for_third_place(state, tables[0]))
        return tables

    def for_third_place(self, state: Tournament, finalists: tuple[int, ...]) -> tuple[int, ...]:
        """Whoever each semi-final left behind. One that nobody came to sends nobody."""
        semi_finals = state.rounds[self.planned_rounds(state) - 2]
        losers = []
        for table in semi_finals.tables:
            seated = [player for player in table.players if player in finalists]
            if ahead := seated[0] if seated else self.advances(state, semi_finals.number, table):
                losers += [player for player in table.players if player != ahead]
        return SecondHistory(state).without_third_seat(losers)

    def last_round(self, state: Tournament) -> Round | None:
        """That of the final, once it has started."""
        return state.rounds[-1] if len(state.rounds) == self.planned_rounds(state) else None

    def has_room(self, state: Tournament, newcomers: set[int]) -> bool:
        """Whoever was entered can be brought back, though to no more games."""
        return max(newcomers) <= len(state.players)

    def bye_points(self, state: Tournament) -> float:
        before = state.before_play_off
        return before.format.bye_points(before)

    def left_out(self, state: Tournament) -> set[int]:
        before = state.before_play_off
        return before.format.left_out(before)

    def merit(self, state: Tournament, player: int, points: float) -> float:
        """The last round reached. The game for third place counts with the semi-finals."""
        if (latest := _latest_table(state, player)) is None:
            return 0
        round, table = latest
        absent = -0.25 * table.was_absent(player)
        ahead = table.result is None or knockout.winner(state, round.number, table) == player
        if round is self.last_round(state) and table.number == THIRD_PLACE:
            return round.number - 1 + (0.25 if ahead else absent)
        return round.number + (0.5 if ahead and round is state.rounds[-1] else absent)

    def went_out_absent(self, state: Tournament, player: int) -> bool:
        latest = _latest_table(state, player)
        return latest is not None and latest[1].was_absent(player)

    def absent_finalists(self, state: Tournament) -> set[int]:
        if (round := self.last_round(state)) is None:
            return set()
        final = state.table(round.number, FINAL)
        absent = set(filter(final.was_absent, final.players))
        return absent if len(absent) == 2 else set()

    def plays_again(self, state: Tournament, table: Table, outcome: Outcome) -> bool:
        return len(state.rounds) > state.bracket_start and super().plays_again(state, table, outcome)

    def advances(self, state: Tournament, round: int, table: Table) -> int | None:
        return super().advances(state, round, table) if round > state.bracket_start else None

    def is_eliminated(self, state: Tournament, player: int) -> bool:
        play_off, last = play_off_of(state), state.rounds[-1]
        if last.number == play_off.after:
            return player not in play_off.seeds
        if play_off.third_place and last.number == self.planned_rounds(state) - 1:
            table = last.table_of(player)
            return table is None or (
                table.result is not None and not self.advances(state, last.number, table)
            )
        return super().is_eliminated(state, player)


def _latest_table(state: Tournament, player: int) -> tuple[Round, Table] | None:
    tables = [
        (round, table) for round, table in state.tables_of(player) if round.number > state.bracket_start
    ]
    return tables[-1] if tables else None
