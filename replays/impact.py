"""What a change of rules would have done to a game, as a what-if's verdict, and to standings."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec.structs import replace

from domain.club_rules import ClubRules
from domain.tournament.evolve import fold
from domain.tournament.results import as_recorded, ranked
from domain.tournament.state import Tournament
from domain.value import Value
from projections.tournament.standings import standings
from replays.game_records import event_of
from replays.record import Record
from replays.verify import Verified
from replays.whatif import what_if

# By seat.
Places = tuple[int, ...]


class Moment(Value, frozen=True):
    """Round 0 is the set-up, and line 0 the writing of programs."""

    round: int
    line: int


class Impact(Value, frozen=True):
    """`parts_at` is a `seq` of the game that was played, and `moment` is where that lies.

    `places` and `imagined` are the board's in each game. `misfit` is where a command is first refused.
    """

    source: str
    parts_at: int | None
    result: Literal["same", "changed", "unknown"]
    players: tuple[str, ...]
    places: Places | None
    imagined: Places | None
    moment: Moment | None
    misfit: Moment | None

    @property
    def differs(self) -> bool:
        """An unfinished game may stop before it parts from one that goes on to its end."""
        return self.parts_at is not None or self.places != self.imagined


class Move(Value, frozen=True):
    """A player's row of the standings, as it is and as it would be."""

    player: int
    nickname: str
    place: int | None
    imagined_place: int | None
    points: float
    imagined_points: float


def impact_on(
    source: str, records: Sequence[Record], played: Verified, options: dict[str, Any], rules: ClubRules | None
) -> Impact:
    """`played` is what `verify` made of the records. A change that does not fit the game raises a Refusal."""
    other = what_if(records, options, rules=rules)
    parts_at = other.parting.played if other.parting else None
    places, imagined = played.state.places, other.game.state.places
    return Impact(
        source,
        parts_at,
        "unknown" if places is None or imagined is None else "same" if imagined == places else "changed",
        tuple(player.name for player in played.state.players),
        places,
        imagined,
        _moment_of(records, parts_at) if parts_at else None,
        _moment_of(records, other.refused.seq) if other.refused else None,
    )


def moves_in(state: Tournament, changed: Mapping[str, Places]) -> list[Move]:
    """Who would stand elsewhere, or on other points, had the same pairings given these games other places.

    Only a result that came from the board changes: a ruling, a typed result and a forfeit stay.
    """
    recorded = []
    for game_id, places in changed.items():
        game = state.games.get(game_id)
        table = state.table_for(game) if game else None
        if not (game and game.report and table and table.result and len(places) == len(game.players)):
            continue
        from_the_board = table.result.source == "game" and not table.result.outcome.absent
        if from_the_board and table.deciding_game == game.id:
            recorded.append(as_recorded(state, table, game, replace(game.report, outcome=ranked(places, ()))))
    if not recorded:
        return []
    real = {row.player: row for row in standings(state)}
    return [
        Move(row.player, row.nickname, was.place, row.place, was.points, row.points)
        for row in standings(fold(state, recorded, 0))
        if ((was := real[row.player]).place, was.points) != (row.place, row.points)
    ]


def _moment_of(records: Sequence[Record], seq: int) -> Moment:
    round_ = line = 0
    for record in records[:seq]:
        if record.type in ("round_started", "line_started"):
            event = event_of(record)
            round_, line = getattr(event, "round", round_), getattr(event, "line", 0)
    return Moment(round_, line)
